// Tells the test's server how a page's work ended.
export async function report(work) {
  const body = await work.catch((error) => `${error}\n${error.stack}`);
  document.title = body;
  await fetch("/result", { method: "POST", body });
}
