// Wins a deal of the example by its hints, in a browser that no driver controls.

export async function check() {
  const frame = Object.assign(document.createElement("iframe"), { width: 900, height: 700 });
  frame.src = "example/index.html?deal=3";
  document.documentElement.append(frame);
  const find = (selector) => frame.contentDocument.querySelector(selector);

  async function until(condition) {
    for (let tries = 0; !condition(); tries++) {
      if (tries > 5000)
        throw new Error(`waited for ${condition}: ${find("#message")?.textContent}`);
      await new Promise((done) => setTimeout(done, 4));
    }
  }

  for (;;) {
    await until(() => find("#light")?.dataset.state === "won");
    if (find("#message").textContent === "You have won.") return "passed";
    find("#hint").click();
    await until(() => find(".pile.hinted"));
    const byDepth = (one, other) => one.style.zIndex - other.style.zIndex;
    const [card] = [...find("#board").querySelectorAll(".card.hinted")].sort(byDepth);
    const [target, moves] = [find(".pile.hinted"), find("#moves").textContent];
    card?.click();
    if (find("#moves").textContent === moves) target.click();
    await until(() => find("#moves").textContent !== moves);
  }
}
