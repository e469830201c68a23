// Hands Trystero to page/browser/rooms.py.
import { getRelaySockets, joinRoom } from "../{{trystero}}/index.js";

// A relay can announce any number of made-up peers, and each would cost a connection.
const MOST_CONNECTIONS = 16;
let connections = [];
class Connection extends RTCPeerConnection {
  constructor(settings) {
    super(settings);
    connections = [...connections.filter((each) => each.signalingState !== "closed"), this];
    const waiting = connections.filter((each) => each.connectionState !== "connected");
    if (connections.length > MOST_CONNECTIONS) waiting[0].close();
  }
}

frameElement.trystero = {
  getRelaySockets,
  joinRoom: (config, ...rest) => joinRoom({ ...config, rtcPolyfill: Connection }, ...rest),
};
