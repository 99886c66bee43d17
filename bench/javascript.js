// Deals and solves a range of seeds, and prints the CPU time and the nodes as JSON.

const [location, rules, first, count] = process.argv.slice(2);
const cf = await (await import(location)).load();

function solveAll(start, end) {
  let nodes = 0;
  for (let seed = start; seed < end; seed++) {
    nodes += cf.solve(cf.deal(seed), { rules, maxNodes: 1e6 }).nodes;
  }
  return nodes;
}

solveAll(0, count / 10); // Node compiles the code that is busy a second time, and better
const before = process.cpuUsage();
const nodes = solveAll(Number(first), Number(first) + Number(count));
const { user, system } = process.cpuUsage(before);
console.log(JSON.stringify({ seconds: (user + system) / 1e6, nodes }));
