// A connection to an MQTT broker. What is said on it, and what is believed, is decided in pyapp/live/.

// A browser never repeats an import that failed, so each try has a fragment of its own.
const { default: mqtt } = await import(`../../runtime/mqtt.js${new URL(import.meta.url).hash}`);

const OPTIONS = {
  timerVariant: "native", // The default starts a worker from a blob, which the Content-Security-Policy forbids.
  reconnectPeriod: 1500,
  reconnectOnConnackError: true,
  connectTimeout: 10_000,
  resubscribe: false,
  queueQoSZero: false,
};

export function dial(relay, topics, clearedWhenLost, connected, heard) {
  // The relay publishes this last will when the tab is closed, crashes or goes offline.
  const will = clearedWhenLost ? { topic: clearedWhenLost, payload: "", retain: true } : undefined;
  // The library would cut a password that holds a colon in the wrong place.
  const { protocol, host, pathname, search, username, password } = new URL(relay);
  const login = username && { username: decodeURIComponent(username), password: decodeURIComponent(password) };
  let client;

  function open() {
    const own = (client = mqtt.connect(`${protocol}//${host}${pathname}${search}`, { ...OPTIONS, ...login, will }));
    const tell = (up) => own === client && connected(up);
    const subscribe = () =>
      own.connected &&
      own.subscribe(topics, (error) => {
        tell(!error);
        if (error) setTimeout(subscribe, OPTIONS.reconnectPeriod);
      });
    own.on("connect", subscribe);
    own.on("close", () => tell(false));
    own.on("error", () => {}); // It tries again by itself.
    // Pyodide does not know the library's own kind of buffer.
    own.on("message", (topic, data) => heard(topic, new Uint8Array(data.buffer, data.byteOffset, data.length)));
  }

  open();
  return {
    publish: (topic, data, retain) => void client.publish(topic, data, { retain }, () => {}),
    redial() {
      client.end(true);
      open();
    },
    close(clearing) {
      // At QoS 1 it waits for the relay, through any number of reconnections.
      if (clearing) client.publish(clearing, "", { retain: true, qos: 1 }, () => client.end());
      else client.end(true);
    },
  };
}
