export const STYLE = /* css */ `
:root {
  color-scheme: dark;
  --page: #14171b; --panel: #1c2025; --raised: #292e36; --line: #343a44;
  --ink: #e6e9ee; --faint: #98a1af; --accent: #f0a84b; --good: #62c98c; --bad: #ff7f78;
  font: 13px/1.45 system-ui, sans-serif;
  font-variant-numeric: tabular-nums;
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--page); color: var(--ink); overflow: hidden; }
a { color: inherit; }
h1 { margin: 0; font-size: 15px; font-weight: 600; }
h2, summary { margin: 20px 0 7px; font-size: 11px; font-weight: 600; letter-spacing: 0.07em; text-transform: uppercase; color: var(--faint); }
summary, button { cursor: pointer; }
p, ul { margin: 0 0 8px; overflow-wrap: anywhere; }
ul { padding-left: 18px; }
code, pre { font: 12px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
code { padding: 2px 6px; border-radius: 4px; background: var(--raised); user-select: all; }
button, select, input[type=search] { height: 30px; padding: 0 10px; border: 0; border-radius: 6px; background: var(--raised); color: inherit; font: inherit; white-space: nowrap; }
button:hover { background: var(--line); }
button:disabled { opacity: 0.35; cursor: default; }
input[type=range] { accent-color: var(--accent); width: 110px; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -1px; }
.faint { color: var(--faint); }
.bad { color: var(--bad); }
.warn { color: var(--accent); }
.grow { flex: 1; }
.clip { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }

.screen { position: fixed; inset: 0; display: flex; flex-direction: column; background: var(--page); }
.screen[inert] { visibility: hidden; }
header, .tools { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 10px; padding: 9px 14px; background: var(--panel); }
header { border-bottom: 1px solid var(--line); }
header input { flex: 1; min-width: 150px; max-width: 380px; }
.choices { display: flex; flex-wrap: wrap; border-radius: 6px; background: var(--raised); }
.choices [aria-pressed=true] { background: var(--accent); color: #1d1405; }
.star { width: 30px; padding: 0; font-size: 17px; color: var(--faint); }
.star[aria-pressed=true] { color: var(--accent); }
.star[aria-pressed=mixed] { color: var(--accent); border: 1px dashed; }
.lock[aria-pressed=true] { background: var(--good); color: #06200f; }
.lock[aria-pressed=mixed] { color: var(--good); border: 1px dashed; }
.badge { position: absolute; top: 14px; left: 14px; padding: 1px 7px; border-radius: 4px; background: var(--good); color: #06200f; font-size: 11px; font-weight: 600; pointer-events: none; }
.notice { position: fixed; left: 50%; bottom: 64px; translate: -50%; max-width: 80vw; padding: 9px 14px; border: 1px solid var(--accent); border-radius: 6px; background: var(--panel); z-index: 9999; }
.notice:empty, .banner:empty, .legend:empty, .message:empty, .hint:empty { display: none; }
.hint { padding: 10px 14px 0; color: var(--faint); }

.scroller { flex: 1; overflow-y: scroll; padding: 8px; }
.cards { position: relative; }
.card { position: absolute; padding: 6px; }
.card > a { display: block; height: 100%; overflow: hidden; border-radius: 8px; background: var(--panel); text-decoration: none; }
.card > a:hover:not(:focus-visible) { outline: 1px solid var(--faint); }
.card .star { position: absolute; top: 11px; right: 11px; background: #14171b80; }
.card strong, .card small { display: block; padding: 0 10px; }
.card strong { margin-top: 7px; font-weight: 600; }
.card small { font-size: 12px; }
.picture { position: relative; aspect-ratio: 1; overflow: hidden; background: #2b2f35; }
.picture img { display: block; width: 100%; }
/* The front view of proof/final.png, without its captions. */
.picture img.proof { width: 244%; margin: -11% 0 0 -11%; }
.picture p { height: 100%; padding: 14px; background: #33201f; color: #ffc4c0; }
.scenes { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(330px, 100%), 1fr)); }
.scenes .card { position: relative; min-width: 0; }
.scenes .card > a { padding-bottom: 8px; }
.scenes .picture { aspect-ratio: 16 / 9; background: linear-gradient(#1f86b4, #0a3550); }
.empty { padding: 15vh 20px; text-align: center; color: var(--faint); }

.bench { flex: 1; min-height: 0; display: flex; }
.bench > div { flex: 1; min-width: 0; display: flex; flex-direction: column; }
.stage { position: relative; flex: 1; min-height: 0; overflow: hidden; background: #2b2f35; }
.stage canvas, .labels { position: absolute; inset: 0; width: 100%; height: 100%; }
.stage canvas { cursor: grab; }
.stage[aria-busy=true] canvas { cursor: progress; }
.labels, .legend, .message { pointer-events: none; }
.label { position: absolute; white-space: nowrap; padding: 0 5px; border-radius: 3px; background: #14171bcc; font-size: 11px; }
.legend { position: absolute; top: 12px; left: 12px; padding: 7px 11px; border-radius: 6px; background: #14171bb0; }
.split .legend { max-width: calc(50% - 24px); overflow-wrap: anywhere; }
.split .legend:not(.beside) { left: calc(50% + 12px); }
.split .labels { left: 50%; width: 50%; overflow: hidden; }
.split::after { content: ''; position: absolute; inset: 0 auto 0 50%; width: 2px; translate: -1px; background: var(--page); pointer-events: none; }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 7px; border-radius: 2px; }
.message { position: absolute; top: 50%; left: 50%; translate: -50% -50%; max-width: 80%; padding: 12px 18px; border-radius: 6px; background: #14171be0; overflow-wrap: anywhere; }
.banner { padding: 8px 14px; background: #4a2523; }
.banner button { margin-left: 10px; }
aside { width: 330px; overflow-y: auto; padding: 0 16px 20px; border-left: 1px solid var(--line); background: var(--panel); }
aside img { display: block; width: 100%; border-radius: 6px; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 2px 12px 2px 0; text-align: left; vertical-align: top; font-weight: 400; }
th { color: var(--faint); }
td { overflow-wrap: anywhere; }
aside td:last-child { padding-right: 0; text-align: right; }
.budget { display: grid; grid-template-columns: 1fr auto; margin-bottom: 7px; }
.bar { grid-column: 1 / -1; height: 4px; margin-top: 2px; border-radius: 2px; background: var(--raised); }
.bar i { display: block; height: 100%; min-width: 2px; border-radius: 2px; background: var(--good); }
.bar i.warn { background: var(--accent); }

.failure { flex: 1; overflow-y: auto; padding: 0 24px 24px; display: grid; grid-template-columns: repeat(auto-fit, minmax(min(max(440px, 40%), 100%), 1fr)); grid-auto-rows: max-content; gap: 0 36px; }
.failure .wide { grid-column: 1 / -1; min-width: 0; overflow-x: auto; }
.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(400px, 100%), 1fr)); gap: 8px; }
.panels button { height: auto; max-width: 600px; padding: 0; overflow: hidden; cursor: zoom-in; }
.panels img { display: block; width: 100%; aspect-ratio: 1; object-fit: cover; }
dialog { max-width: 98vw; max-height: 98vh; padding: 0; border: 1px solid var(--line); border-radius: 8px; background: var(--page); cursor: zoom-out; }
dialog::backdrop { background: #000c; }
dialog img { display: block; width: max(600px, min(94vw, 94vh)); aspect-ratio: 1; object-fit: cover; }
.failure th { white-space: nowrap; }
.timeline td { white-space: nowrap; border-top: 1px solid var(--raised); }
.timeline td:last-child { width: 50%; min-width: 180px; white-space: normal; overflow-wrap: normal; }
.timeline .bar { min-width: 70px; margin-top: 8px; }
.timeline .invalid { background: #4a2523; }
.timeline .invalid i { background: var(--bad); }
@media (max-width: 800px) {
  .bench { flex-direction: column; }
  aside { width: auto; height: 28vh; border-left: 0; }
}
`;
