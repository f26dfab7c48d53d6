/* global page, main, element, onKeys, loadPictures, Player */

function menu(label, options, choose) {
  const select = element("select", {}, ...options.map((text) => element("option", {}, text)));
  select.onchange = () => choose(select.selectedIndex);
  return element("label", {}, label, select);
}

loadPictures().then(() => {
  const player = new Player(page.lanes, page.animations[0]);
  const speeds = [1, 2, 4, 0.5, 0.25];
  const texts = speeds.map((speed) => `${speed}×`);
  const settings = [menu("Speed", texts, (chosen) => (player.speed = speeds[chosen]))];
  if (page.animations.length > 1) {
    const changeAnimation = (chosen) => {
      const frames = page.animations[chosen];
      const reached = frames.findIndex((frame) => frame.step >= player.frames[player.at].step);
      player.load(frames, player.at === player.last ? frames.length : reached);
    };
    settings.unshift(menu("Step by", ["layer", "square"], changeAnimation));
  }
  if (page.leftOut) settings.push("This search is long, so the page skips steps.");
  player.stage.append(element("div.settings", {}, ...settings));
  main.classList.toggle("race", page.lanes.length > 1);
  main.replaceChildren(player.stage, element("div.side", {}, player.caption, player.panes));
  onKeys({
    " ": () => player.toggle(),
    ArrowLeft: () => player.step(-1),
    ArrowRight: () => player.step(1),
    PageUp: () => player.step(-1),
    PageDown: () => player.step(1),
    Home: () => player.goTo(0),
    End: () => player.goTo(player.last),
  });
});
