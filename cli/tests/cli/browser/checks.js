// What a viewer must find. `mod.rs` makes the pages.

check("it opens on the sketch, with a switch to the expansion", async () => {
  const page = await Page.open("serve_connection.html");
  ok(isInView(page.one("#sketch .code > div")), "the enum is not in view");
  page.choose("Acquire");
  has(page.texts(".arm.chosen").join(), "let Ready(output) = future.poll(cx)");
  page.click(".form[value=expansion]");
  has(page.texts(".arm.chosen").join(), "ServeConnection::Acquire");
  ok(isInView(page.one(".arm.chosen")), "the arm is not in view");
  const literal = await Page.open("größe.html#Start&form=expansion");
  has(literal.texts(".arm.chosen").join(), "Gott");
  same(literal.texts(".arm.chosen").at(-1)?.trim(), "}");
});

check("a state lights its await, its arm and its values", async () => {
  const page = await Page.open("copy_all.html");
  page.click(".node[data-state='1'] text");
  same(page.state, "Read");
  same(page.texts(".await.chosen").join(""), "reader.read(&mut buffer).await");
  same(page.texts("#held code.name"), ["future", "total_copied", "buffer", "writer", "reader"]);
  same(page.texts(".value.chosen"), ["reader", "writer", "buffer", "total_copied"]);
  has(page.texts(".arm.chosen")[0], "Read { future, total_copied,");
  page.press("ArrowRight");
  same(page.state, "WriteAll");
  page.click(".arm");
  same(page.state, "Start");
  page.click(".await");
  same(page.state, "Read");
  page.click(".try");
  same([page.state, page.exits], ["Done", ["Read: ?", "Read: Done", "WriteAll: ?"]]);
});

check("the colours can be switched", async () => {
  const page = await Page.open("copy_all.html");
  const paper = () => page.window.getComputedStyle(page.one("section")).backgroundColor;
  const before = paper();
  page.click("#theme");
  ok(paper() !== before, "the colour is the same");
});

check("source text stays text", async () => {
  const page = await Page.open("markup.html");
  has(page.texts("#source [data-line]")[1], `// </div><script>document.title = "ran"</script> &amp;`);
  same(page.window.document.title, "markup");
  same(page.window.document.querySelectorAll("img, main script, [src], [href]").length, 0);
  const other = await Page.open("größe.html#Zähle");
  same(other.texts(".await.chosen").join(""), "zähle(käufer).await");
});

check("a click on an await in a handler, or in another await, chooses its own state", async () => {
  const page = await Page.open("serve_connection.html");
  for (const [line, state] of [[27, "Get"], [33, "Commit"], [53, "WriteFrame9"], [23, "Select"], [52, "Select"]]) {
    page.click(`[data-line="${line}"] .await`);
    same(page.state, state);
  }
  const heads = "frame = read_frame(&mut stream)Some(event) = subscription.next()_ = heartbeat.tick()_ = shutdown.recv()";
  same(page.texts(".await.chosen").join(""), `tokio::select!${heads}`);
  same(page.all('[data-line="47"] .await').length, 0);

  const nested = await Page.open("deep.html");
  nested.click(nested.all(".await").filter((it) => it.textContent?.includes("other")).at(-1) ?? "");
  same(nested.state, "Other");
});

check("no edge meets a box or a label but its own, and each joins its two boxes", async () => {
  for (const name of ["serve_connection", "tangle", "deep", "copy_all", "many", "finishes"]) {
    const page = await Page.open(`${name}.html#Start&only=diagram`);
    const boxes = page.all(".node rect, .edge rect").map((rect) => {
      const { x, y, width, height } = /** @type {SVGRectElement} */ (rect).getBBox();
      return { owner: rect.parentElement, x, y, right: x + width, bottom: y + height };
    });
    /** @type {(point: { x: number, y: number }, reach: number) => typeof boxes} */
    const near = ({ x, y }, reach) =>
      boxes.filter((it) => x > it.x - reach && x < it.right + reach && y > it.y - reach && y < it.bottom + reach);
    for (const a of boxes) {
      const met = boxes.filter((b) => a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom);
      ok(met.length === 1, `in ${name}, ${a.owner?.textContent} overlaps another box`);
      const outline = a.owner?.querySelector("rect")?.getBoundingClientRect().width ?? 0;
      for (const text of a.owner?.querySelectorAll("text") ?? []) {
        ok(text.getBoundingClientRect().width <= outline, `${text.textContent} is wider than its box`);
      }
    }
    for (const edge of page.all(".edge")) {
      const line = /** @type {SVGPathElement} */ (edge.querySelector(".line"));
      const [length, ends] = [line.getTotalLength(), edge.getAttribute("data-edge")];
      const joined = [near(line.getPointAtLength(0), 2), near(line.getPointAtLength(length), 11)];
      same(joined.map((met) => met.flatMap(({ owner }) => owner?.dataset.state ?? [])).join("-"), ends);
      for (let along = 3; along < length; along += 5) {
        const met = near(line.getPointAtLength(along), 1).find(({ owner }) => owner !== edge);
        ok(!met, `in ${name}, the edge ${ends} meets ${met?.owner?.textContent}`);
      }
    }
  }
});

check("a `?` is a mark on its state, and an early `Done` lies by its state", async () => {
  const page = await Page.open("serve_connection.html#Start&only=diagram");
  same([page.all(".node.exit").length, page.all(".try").length], [3, 24]);
  for (const exit of page.all(".node.exit")) {
    const from = page.one(`.node[data-state="${exit.getAttribute("data-from")}"]`);
    const [a, b] = [from.getBoundingClientRect(), exit.getBoundingClientRect()];
    ok(Math.hypot(a.x - b.x, a.y - b.y) < 5 * a.height, `Done is far from ${from.textContent}`);
  }
});

check("the diagram zooms and fits", async () => {
  for (const size of [PROJECTOR, PHONE]) {
    const page = await Page.open("serve_connection.html", size);
    page.click("#diagram .enlarge");
    same(page.all("section").map(({ id }) => id), ["diagram"]);
    const width = () => page.one("svg").getBoundingClientRect().width;
    const first = width();
    page.click("#zoom-in");
    ok(width() > 1.2 * first, "it is no larger");
    page.click("#zoom-out");
    ok(Math.abs(width() - first) < 2, "it is not as it was");
    ok(!page.all(".node").every(isInView), "it fits already");
    page.click("#fit");
    ok(page.all(".node, .edge").every(isInView), "it does not fit");
    page.click("#diagram .enlarge");
    ok(page.all("section").length === 4 && page.all(".node").every(isInView), "it fits no longer");
  }
});

check("the address brings back the view, as do a reload and Back", async () => {
  const page = await Page.open("roll.html");
  const steps = [
    () => page.press("ArrowRight"),
    () => page.click("#forward"),
    () => page.choose("Tail"),
    () => page.click(".form[value=expansion]"),
    () => page.click("#forward"),
  ];
  const seen = [{ view: page.view, address: page.window.location.href }];
  for (const step of steps) {
    step();
    seen.push({ view: page.view, address: page.window.location.href });
  }
  same(new Set(seen.map(({ address }) => address)).size, seen.length);
  for (const { view } of seen.slice(0, -1).reverse()) {
    await page.navigate(({ history }) => history.back());
    same(page.view, view);
  }
  await page.navigate(({ history }) => history.go(3));
  await page.loading(() => page.window.location.reload());
  same(page.view, seen[3].view);
  for (const { view, address } of seen) same((await Page.open(address)).view, view);
});

check("a link to what does not exist gets a message", async () => {
  for (const [address, message] of [
    ["roll.html#Raed", "no state Raed"],
    ["roll.html#poll-9", "no poll 9"],
    ["gap.html#poll-2", "no poll 2"],
    ["copy_all.html#poll-1", "without a trace"],
    ["copy_all.html#%E0<b>", "<b>"],
  ]) {
    const page = await Page.open(address);
    has(page.texts("#notice").join(), message);
    page.press("ArrowDown");
    same(page.texts("#notice"), []);
  }
  const page = await Page.open("copy_all.html#Read");
  same(page.texts("#notice"), []);
  await page.navigate(({ location }) => (location.hash = "Gone"));
  has(page.texts("#notice").join(), "no state Gone");
});

check("the table of held values is whole", async () => {
  const copy = await Page.open("copy_all.html#WriteAll");
  ok(copy.all("#held td, #held th").every(isInView), "a cell is cut off");
  for (const size of [PROJECTOR, PHONE]) {
    for (const name of ["serve_connection", "deep"]) {
      const page = await Page.open(`${name}.html`, size);
      const pane = page.one("#held .pane");
      for (const { text } of page.menu.options) {
        pane.scrollTo(50, 50);
        page.choose(text);
        same([text, pane.scrollTop, pane.scrollWidth], [text, 0, pane.clientWidth]);
      }
      const { scrollWidth, clientWidth } = page.window.document.documentElement;
      same(scrollWidth, clientWidth);
    }
  }
});

check("a trace is replayed poll by poll", async () => {
  const page = await Page.open("roll.html");
  page.press("ArrowRight");
  has(page.footer, "Poll 1 of 4 Start → Ready ×2 → PendingTimes returns Pending 1 wake, ");
  same(page.taken, ["0-1", "1-1", "1-2"]);
  const states = ["PageDown", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"].map((key) => {
    page.press(key);
    return page.state;
  });
  same(states, ["PendingTimes", "Tail", "Done", "Done", "Tail"]);
  page.click("#back");
  has(page.footer, "Poll 2 of 4");
});

check("the edge of a loop lights when it is taken, and not while a future is pending", async () => {
  const page = await Page.open("laps.html#poll-2");
  same(page.taken, []);
  has(page.footer, "PendingTimes is still Pending");
  page.press("ArrowRight");
  same(page.taken, ["1-1"]);
});

check("a trace that the first release saved opens whole", async () => {
  const page = await Page.open("laps-release.html");
  const polls = [1, 2, 3, 4, 5].map((number) => {
    page.press("ArrowRight");
    has(page.footer, `Poll ${number} of 5 `);
    return [page.state, ...page.taken, page.footer.includes("whether it went round the loop")];
  });
  const unsure = ["PendingTimes", true];
  same(polls, [["PendingTimes", "0-1", false], unsure, unsure, unsure, ["Done", "1-2", false]]);
});

check("the last poll lights its own exit", async () => {
  for (const [address, state, ...exits] of [
    ["fails.html#poll-1", "Done", "Ready: ?"],
    ["returns.html#poll-1", "Done", "Step: Done"],
    ["panics.html#poll-1", "Panicked", "Step2: panic"],
    ["either.html#poll-1", "Done", "Step3: ?", "Step3: Done"],
    ["finishes.html#poll-2", "Done", "Tail: Done"],
  ]) {
    const page = await Page.open(address);
    same([page.state, page.exits], [state, exits]);
    ok(page.all(".exit.chosen").every(isInView), `the exit of ${address} is not in view`);
    same(page.footer.includes("does not say whether by ?"), exits.length > 1);
  }
});

check("the footer says so when another state is chosen", async () => {
  const page = await Page.open("roll.html#poll-1");
  page.click(".node.chosen");
  has(page.footer, "Poll 1 of 4");
  page.choose("Tail");
  same([page.footer, page.taken], ["You have left the trace. Return to poll 1", []]);
  page.click("#resume");
  same(page.state, "PendingTimes");
  has(page.footer, "Poll 1 of 4");
});

check("what is lit stays in view", async () => {
  for (const size of [PROJECTOR, PHONE]) {
    for (const name of ["serve_connection", "many", "tangle"]) {
      const page = await Page.open(`${name}.html`, size);
      for (let state = 1; state < page.menu.length - 2; state++) {
        page.press("ArrowDown");
        ok(isInView(page.one(".node.chosen")), `the box of ${page.state} is not in view`);
        ok(isInView(page.one(".await.chosen")), `the await of ${page.state} is not in view`);
        ok(isInView(page.one(".arm.chosen")), `the arm of ${page.state} is not in view`);
      }
    }
    const page = await Page.open("finishes.html", size);
    for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"]) {
      page.press(key);
      ok(isInView(page.one(".node.chosen")), `the box is not in view at ${page.footer}`);
    }
  }
});

check("a long poll has a short summary", async () => {
  const page = await Page.open("hurry.html#poll-1", PHONE);
  has(page.footer, "Start → Step → (198 more) → Ready → Done returns Ready");
  same(page.taken, ["0-1", "1-2", "2-1", "2-3"]);
  const [footer, text] = [page.one("footer"), page.one("footer > div")];
  ok(footer.clientHeight < PHONE.height / 4, "the footer covers the page");
  same(text.scrollHeight, text.clientHeight);
  has((await Page.open("finishes.html#poll-1")).footer, "Start → Ready → (4 more) → Step5 → Tail");
});

check("a trace says that it is unfinished, or has left polls out", async () => {
  for (const [address, words] of [
    ["waiting.html", "It is unfinished."],
    ["waiting.html#poll-2", "the machine had not finished"],
    ["dropped.html#poll-2", "Then the machine was dropped."],
    ["gap.html", "only 2 of 4 polls"],
    ["gap.html#poll-4", "leaves out 2 polls before it"],
    ["none-kept.html", "No polls to show The trace leaves out its 4 polls."],
  ]) {
    has((await Page.open(address)).footer, words);
  }
  ok(!/finished|leaves out/.test((await Page.open("roll.html#poll-4")).footer), "a whole trace says so");
});

check("long and deep lines wrap between words", async () => {
  for (const size of [PROJECTOR, PHONE]) {
    for (const address of ["deep.html", "deep.html#Start&form=expansion", "serve_connection.html"]) {
      const page = await Page.open(address, size);
      for (const code of page.all(".code")) {
        const texts = page.window.document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
        const range = page.window.document.createRange();
        for (let text; (text = texts.nextNode()); ) {
          for (const { 0: word, index } of text.textContent?.matchAll(/\w+/g) ?? []) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const pieces = Array.from(range.getClientRects()).filter(({ width }) => width > 0);
            ok(pieces.length === 1, `${word} is broken in ${address}`);
          }
        }
        for (const line of code.children) {
          const inset = parseFloat(page.window.getComputedStyle(line).paddingLeft);
          ok(inset < code.clientWidth / 2, `indentation takes half of a line in ${address}`);
        }
      }
    }
  }
});
