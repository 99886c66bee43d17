// Deals and solves a range of seeds, and prints the CPU time, the nodes and the memory as JSON.

const [location, rules, first, count, maxNodes] = process.argv.slice(2);
const cf = await (await import(location)).load();

function solveAll(start, end) {
  let nodes = 0;
  for (let seed = start; seed < end; seed++) {
    nodes += cf.solve(cf.deal(seed), { rules, maxNodes: Number(maxNodes) }).nodes;
  }
  return nodes;
}

solveAll(0, count / 10); // Node compiles the code that is busy a second time, and better
const before = process.cpuUsage();
const nodes = solveAll(Number(first), Number(first) + Number(count));
const { user, system } = process.cpuUsage(before);
const bytes = process.memoryUsage().external; // nearly all of it is the module's
console.log(JSON.stringify({ seconds: (user + system) / 1e6, nodes, bytes }));
