// Added to simcord's script.

// The channel: marks the messages that page.css places, and makes private answers easy to read and to be rid of.
{
  const channel = document.getElementById("channel-timeline");
  const toBottom = () => { channel.scrollTop = 0; }; // page.css stacks it upwards.
  const LONG_PIXELS = 200;
  let table;

  addEventListener("drawn", ({ detail: { places, messages } }) => {
    if (places["is-table"] !== table) toBottom();
    table = places["is-table"];
    for (const message of channel.querySelectorAll(".channel-message")) {
      const id = message.dataset.messageId;
      for (const place of ["is-table", "is-panel", "is-move", "is-in-play"]) {
        message.classList.toggle(place, id === places[place]);
      }
      const isAnswer = message.classList.toggle("is-answer", messages[id].ephemeral && id !== places["is-panel"]);
      if (isAnswer && !message.querySelector(".dismiss")) showAnswer(message); // It is new, or has been redrawn.
    }
  });

  function showAnswer(message) {
    const dismiss = Object.assign(document.createElement("button"), { className: "dismiss", textContent: "Dismiss" });
    dismiss.onclick = () => { message.hidden = true; toBottom(); };
    message.querySelector(".message-ephemeral-note").append(dismiss);
    message.classList.toggle("is-long", message.offsetHeight > LONG_PIXELS);
    if (table && BigInt(message.dataset.messageId) < BigInt(table)) return;
    const showItsTop = () => requestAnimationFrame(() => message.scrollIntoView());
    showItsTop();
    message.querySelector(".attachment-image")?.addEventListener("load", showItsTop);
  }

  function moveOn() {
    for (const answer of channel.querySelectorAll(".is-answer")) answer.hidden = true;
    toBottom();
  }
  addEventListener("submit", moveOn);
  channel.addEventListener("click", (event) => {
    if (event.target.closest(":is(.is-table, .is-panel) .component-button")) moveOn();
  });
}

// The message box, in place of simcord's. The server reads each line and suggests how to go on.
{
  document.getElementById("channel-layout").insertAdjacentHTML("beforeend", `
    <form id="box">
      <div id="suggestions" role="listbox" aria-label="Suggestions"></div>
      <p id="problem" role="alert"></p>
      <input id="line" role="combobox" aria-label="Message" aria-controls="suggestions" maxlength="2000"
        autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="send">
      <button>Send</button>
    </form>`);
  const [box, list, problem, line] = ["box", "suggestions", "problem", "line"].map((id) => document.getElementById(id));
  const ENDED = "The demo has ended. Start it again with make demo.";

  async function ask(kind, text) {
    const headers = { "X-Simcord-Capability": location.hash.slice(1), "X-Simcord-Context": simcordPreview.contextId };
    const post = fetch("/api/action", { method: "POST", headers, body: JSON.stringify({ kind, line: text }) });
    return post.then((response) => response.json()).catch(() => ({ problem: ENDED }));
  }

  async function suggest() {
    const typed = line.value;
    const { suggestions = [] } = typed.startsWith("/") ? await ask("suggest", typed) : {};
    if (typed !== line.value) return;
    list.replaceChildren(...suggestions.map((suggestion) => {
      const row = Object.assign(document.createElement("div"), { role: "option", onclick: () => fill(suggestion.line) });
      row.append(Object.assign(document.createElement("b"), { textContent: suggestion.label }), suggestion.description);
      return row;
    }));
  }

  function fill(text) {
    line.value = text;
    line.focus();
    list.replaceChildren();
    problem.textContent = "";
    suggest();
  }

  line.addEventListener("input", () => {
    problem.textContent = "";
    list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    suggest();
  });

  // Enter sends exactly what was typed, unless the arrows have picked a suggestion.
  line.addEventListener("keydown", (event) => {
    const rows = [...list.children], picked = list.querySelector("[aria-selected]");
    if (event.key === "Escape") return fill("");
    if (!rows.length) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const next = event.key === "ArrowDown" ? picked?.nextSibling ?? rows[0] : picked?.previousSibling ?? rows.at(-1);
      picked?.removeAttribute("aria-selected");
      next.ariaSelected = true;
      next.scrollIntoView({ block: "nearest" });
    } else if ((event.key === "Tab" && !event.shiftKey) || (event.key === "Enter" && picked)) (picked ?? rows[0]).click();
    else return;
    event.preventDefault();
  });

  let sent = Promise.resolve(); // Lines go in the order that they were typed.
  box.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = line.value.trim();
    fill("");
    if (!text) return;
    box.ariaBusy = true;
    const mine = sent = sent.then(async () => {
      problem.textContent = (await ask("enter", text)).problem ?? "";
      box.ariaBusy = mine !== sent;
    });
  });

  box.addEventListener("mousedown", (event) => { if (event.target !== line) event.preventDefault(); }); // Keep the focus.
  addEventListener("keydown", (event) => { if (event.key === "/" && !event.target.matches("input, textarea")) line.focus(); });
  addEventListener("click", (event) => {
    if (event.target.matches(".command-mention")) fill(`${event.target.textContent} `);
    else if (event.target.closest(".component-button")) problem.textContent = "";
  });
  addEventListener("drawn", ({ detail: { places } }) => {
    line.placeholder = places["is-table"] ? "Type / for commands, or /help" : "Type /poker start to play again";
  });
}
