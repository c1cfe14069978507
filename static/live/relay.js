// A connection to an MQTT broker. What is said on it, and what is believed, is decided in pyapp/live/.
import mqtt from "../../runtime/mqtt.js";

const OPTIONS = {
  timerVariant: "native", // The default starts a worker from a blob, which the Content-Security-Policy forbids.
  reconnectPeriod: 1500,
  reconnectOnConnackError: true,
  connectTimeout: 10_000,
  resubscribe: false,
  queueQoSZero: false,
};

export function dial(relay, topics, connected, heard) {
  let client;

  function open() {
    const own = (client = mqtt.connect(relay, { ...OPTIONS }));
    const tell = (up) => own === client && connected(up);
    own.on("connect", () => own.subscribe(topics, (error) => tell(!error)));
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
