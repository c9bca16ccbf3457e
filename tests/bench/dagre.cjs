// Lays out the boxes and edges on standard input with the dagre that is installed in the working directory.
const dagre = require(require.resolve("@dagrejs/dagre", { paths: [process.cwd()] }));
const { boxes, edges } = JSON.parse(require("fs").readFileSync(0, "utf8"));

const graph = new dagre.graphlib.Graph({ multigraph: true });
graph.setGraph({ nodesep: 22, edgesep: 9, ranksep: 28 }); // Lapidary's own gaps
boxes.forEach(([width, height], id) => graph.setNode(`n${id}`, { width, height }));
edges.forEach(([from, to], id) => graph.setEdge(`n${from}`, `n${to}`, {}, `e${id}`));

const start = performance.now();
const startCpu = process.cpuUsage();
dagre.layout(graph);
const seconds = (performance.now() - start) / 1000;
const cpuSeconds = process.cpuUsage(startCpu).user / 1e6;

const routes = edges.map(([from, to], id) =>
  graph.edge(`n${from}`, `n${to}`, `e${id}`).points.flatMap(({ x, y }) => [x, y]),
);
console.log(JSON.stringify({ seconds, cpuSeconds, routes }));
