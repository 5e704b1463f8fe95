// A chain as a list of steps. `flying` holds each droplet's origin, way, and distance before and after the step.
// Each generator changes `cells` as it goes, and a step lasts `seconds` at normal speed.

export const WAYS = { L: [0, -1], U: [-1, 0], R: [0, 1], D: [1, 0] };

function ray({ rows, columns }, at, way) {
  const [down, across] = WAYS[way], found = [];
  for (let row = Math.floor(at / columns) + down, column = at % columns + across;
       row >= 0 && row < rows && column >= 0 && column < columns; row += down, column += across) found.push(row * columns + column);
  return found;
}

// Adds a droplet to a drop. True when that bursts it.
function feed({ max_size }, cells, at) {
  cells[at] = (cells[at] + 1) % (max_size + 1);
  return !cells[at];
}

function* recursive(cells, at, rules) {
  for (const way of rules.order) {
    for (const [step, target] of ray(rules, at, way).entries()) {
      yield { seconds: 0.04, flying: [[at, way, step, step + 1]] };
      if (!cells[target]) continue;
      if (feed(rules, cells, target)) yield* recursive(cells, target, rules);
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
      const [target] = ray(rules, at, way);
      if (target === undefined) continue;
      if (!cells[target]) kept.push([target, way]);
      else if (feed(rules, cells, target)) born.push(...burst(target));
    }
    flying = [...kept, ...born];
  }
}

// Follows the settings that the named rules use. Distances are thousandths of a cell.
function* timed(cells, start, rules) {
  const { order, timing, columns } = rules;
  const burst = origin => [...order].map(way => ({
    origin, way, flown: timing.start, passed: 0,
    aim: timing.aimed && timing.aimed_ways.includes(way) ? ray(rules, origin, way).find(at => cells[at]) : undefined,
  }));
  const lastHit = cells.map(() => -Infinity);
  let flying = burst(start);
  for (let frame = 1; flying.length; frame++) {
    const shown = ({ origin, way, flown }) => [origin, way, flown / 1000, (flown + timing.speed) / 1000];
    yield { seconds: timing.speed / 6000, flying: flying.map(shown) };
    const bursts = [];
    const fliesOn = droplet => {
      const path = ray(rules, droplet.origin, droplet.way);
      droplet.flown += timing.speed;
      if (cells[droplet.aim] === 0) return false;
      for (; droplet.passed < path.length; droplet.passed++) {
        const at = path[droplet.passed], size = cells[at], distance = (droplet.passed + 1) * 1000;
        if (!size && !(timing.absorbs && bursts.includes(at))) continue;
        if (!size) return droplet.flown < distance - timing.reach_across.at(-1);
        const sizes = "LR".includes(droplet.way) ? timing.reach_across : timing.reach_down;
        const reach = (frame - lastHit[at] < timing.growth ? timing.reach_growing[size - 2] : sizes[size - 1])
          + ("RD".includes(droplet.way) ? timing.lead : 0);
        if (droplet.flown < distance - reach) return true;
        if (frame - lastHit[at] < timing.pause) {
          if (droplet.flown < distance + reach) return true;
          continue;
        }
        lastHit[at] = frame;
        if (feed(rules, cells, at)) bursts.push(at);
        return false;
      }
      return droplet.flown < path.length * 1000 + timing.edge;
    };
    let isSkipped = false;
    flying = flying.filter(droplet => {
      const stays = isSkipped || fliesOn(droplet);
      isSkipped = timing.skips && !stays;
      return stays;
    });
    if (timing.launch === "columns") bursts.sort((a, b) => a % columns - b % columns || a - b);
    if (timing.launch === "rows") bursts.sort((a, b) => a - b);
    flying.push(...bursts.flatMap(burst));
  }
}

export function chain(cells, at, rules) {
  cells[at] = 0;
  return { recursive, tick, timed }[rules.physics](cells, at, rules);
}

// The drops that a chain pays. Where fractions carry over, the bursts of `earlier` chains count towards them.
export function refund({ at, every, carry }, bursts, earlier) {
  if (carry) return Math.floor((earlier % every + bursts) / every);
  const past = Math.max(0, bursts - (at.at(-1) ?? 0));
  return at.filter(burst => burst <= bursts).length + (every ? Math.floor(past / every) : 0);
}
