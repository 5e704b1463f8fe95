// A chain as a list of steps. `flying` holds each droplet's origin, way, and distance before and after the step.
// Each generator changes `cells` as it goes, and a step lasts `seconds` at normal speed.

export const WAYS = { L: [0, -1], U: [-1, 0], R: [0, 1], D: [1, 0] };

function ray(at, way) {
  const [down, across] = WAYS[way], found = [];
  for (let row = Math.floor(at / 6) + down, column = at % 6 + across;
       row >= 0 && row < 6 && column >= 0 && column < 6; row += down, column += across) found.push(row * 6 + column);
  return found;
}

// Adds a droplet to a drop. True when that bursts it.
function feed(cells, at) {
  cells[at] = (cells[at] + 1) % 5;
  return !cells[at];
}

function* recursive(cells, at, rules) {
  for (const way of rules.order) {
    for (const [step, target] of ray(at, way).entries()) {
      yield { seconds: 0.04, flying: [[at, way, step, step + 1]] };
      if (!cells[target]) continue;
      if (feed(cells, target)) yield* recursive(cells, target, rules);
      break;
    }
  }
}

function* tick(cells, start, rules) {
  const burst = at => [...rules.order].map(way => [at, way]);
  for (let flying = burst(start); flying.length;) {
    yield { seconds: 0.15, flying: flying.map(droplet => [...droplet, 0, 1]) };
    const kept = [], born = [];
    for (const [at, way] of flying) {
      const [target] = ray(at, way);
      if (target === undefined) continue;
      if (!cells[target]) kept.push([target, way]);
      else if (feed(cells, target)) born.push(...burst(target));
    }
    flying = [...kept, ...born];
  }
}

// Follows the settings that the named rules use. Distances are thousandths of a cell.
function* timed(cells, start, { order, timing }) {
  const burst = origin => [...order].map(way => ({ origin, way, flown: timing.start, passed: 0 }));
  const lastHit = cells.map(() => -Infinity);
  let flying = burst(start);
  for (let frame = 1; flying.length; frame++) {
    const shown = ({ origin, way, flown }) => [origin, way, flown / 1000, (flown + timing.speed) / 1000];
    yield { seconds: timing.speed / 6000, flying: flying.map(shown) };
    const bursts = [];
    flying = flying.filter(droplet => {
      const path = ray(droplet.origin, droplet.way);
      droplet.flown += timing.speed;
      for (; droplet.passed < path.length; droplet.passed++) {
        const at = path[droplet.passed], size = cells[at], distance = (droplet.passed + 1) * 1000;
        if (!size && !(timing.absorbs && bursts.includes(at))) continue;
        if (!size) return droplet.flown < distance - timing.reach_across[3];
        const sizes = "LR".includes(droplet.way) ? timing.reach_across : timing.reach_down;
        const reach = (frame - lastHit[at] < timing.growth ? timing.reach_growing[size - 2] : sizes[size - 1])
          + ("RD".includes(droplet.way) ? timing.lead : 0);
        if (droplet.flown < distance - reach) return true;
        if (frame - lastHit[at] < timing.pause) {
          if (droplet.flown < distance + reach) return true;
          continue;
        }
        lastHit[at] = frame;
        if (feed(cells, at)) bursts.push(at);
        return false;
      }
      return droplet.flown < (path.length + 0.5) * 1000;
    });
    if (timing.launch === "columns") bursts.sort((a, b) => a % 6 - b % 6 || a - b);
    if (timing.launch === "rows") bursts.sort((a, b) => a - b);
    flying.push(...bursts.flatMap(burst));
  }
}

export function chain(cells, at, rules) {
  cells[at] = 0;
  return { recursive, tick, timed }[rules.physics](cells, at, rules);
}

export function refund({ at, every }, bursts) {
  const past = Math.max(0, bursts - (at.at(-1) ?? 0));
  return at.filter(burst => burst <= bursts).length + (every ? Math.floor(past / every) : 0);
}
