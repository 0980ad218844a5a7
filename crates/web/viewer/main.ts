import { decompress } from "fzstd";

const { replay } = JSON.parse(document.getElementById("data")?.textContent ?? "");
const bytes = Uint8Array.from(atob(replay.blocks[0].data), (letter) => letter.charCodeAt(0));
document.body.append(new TextDecoder().decode(decompress(bytes)));
