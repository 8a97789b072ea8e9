// Passes one client's datagrams to a server on loopback and back, late. It prints the port to join.
//
//     node lag.js SERVER_PORT ROUND_TRIP_MS
const { createSocket } = require("node:dgram");

const [serverPort, roundTrip] = process.argv.slice(2).map(Number);
const host = "127.0.0.1";
const socket = createSocket("udp4");
let clientPort = 0;

socket.on("message", (bytes, { port }) => {
    if (port !== serverPort) clientPort = port;
    setTimeout(() => socket.send(bytes, port === serverPort ? clientPort : serverPort, host), roundTrip / 2);
});
socket.bind(0, host, () => console.log(socket.address().port));
