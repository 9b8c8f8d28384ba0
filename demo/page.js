// Added to simcord's script, which loses the bottom of the channel when a picture loads.
{
  const channel = document.getElementById("channel-timeline");
  let following = true;
  const follow = () => {
    if (following) channel.scrollTop = channel.scrollHeight;
  };
  new ResizeObserver(follow).observe(document.getElementById("channel-message-list"));
  channel.addEventListener("scroll", () => {
    following ||= channel.scrollHeight - channel.scrollTop - channel.clientHeight < 1;
    follow();
  });

  const when = (type, test, then) =>
    document.addEventListener(type, (event) => { if (test(event)) following = then; }, true);
  when("wheel", (event) => event.deltaY < 0, false);
  when("touchmove", () => true, false);
  when("keydown", (event) => ["PageUp", "ArrowUp", "Home"].includes(event.key), false);
  when("pointerdown", (event) => event.target === channel, false); // On the scroll bar.
  when("keydown", (event) => event.key === "Enter", true);
  when("click", (event) => event.target.closest(".component-button, #send-message, #new-messages"), true);
}
