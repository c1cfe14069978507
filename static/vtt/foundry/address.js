// The build puts the site's address here. See pyapp/tools/foundry_module.py.
export const ADDRESS = "";
