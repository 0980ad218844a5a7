const SOLID = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M7.5 6h2v12h-2zM14.5 6h2v12h-2z",
  back: "M6 6v12M18 6.5v11L10 12z",
  forward: "M18 6v12M6 6.5v11l8-5.5z",
};

const OUTLINED = {
  "zoom-in": "M12 6v12M6 12h12",
  "zoom-out": "M6 12h12",
  reset: "M5 12a7 7 0 1 0 2.2-5.1L5 9M5 4.5V9h4.5",
  follow: "M12 6.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M12 3v5M12 16v5M3 12h5M16 12h5",
  link: "M9.5 14.5l5-5M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  fullscreen: "M4.5 9V4.5H9M15 4.5h4.5V9M19.5 15v4.5H15M9 19.5H4.5V15",
  help: "M8.5 8.5a3.5 3.5 0 1 1 5.3 3c-1.2.8-1.8 1.4-1.8 3M12 18.5v.1",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
};

const PATHS = { ...SOLID, ...OUTLINED };
const SVG = "http://www.w3.org/2000/svg";

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", PATHS[name]);
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("class", name in SOLID ? "icon solid" : "icon");
  picture.setAttribute("aria-hidden", "true");
  picture.append(path);
  return picture;
}
