// The states before and after the present one, small enough to store thousands.
//
// A timeline is { now, past, future }: `now` is a state as JSON, and the others are stacks of
// edits. The one on top turns `now` into its neighbour. An edit is [head, tail, middle]: it keeps
// so many characters at each end, and puts `middle` between them.

const STORED_CHARACTERS = 200_000; // for each direction; all local pages share one quota
const OPPOSITE = { past: "future", future: "past" };

function editBetween(from, to) {
  const most = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < most && from[head] === to[head]) head += 1;
  while (head + tail < most && from.at(-1 - tail) === to.at(-1 - tail)) tail += 1;
  return [head, tail, to.slice(head, to.length - tail)];
}

const edited = (text, [head, tail, middle]) =>
  text.slice(0, head) + middle + text.slice(text.length - tail);

export const begun = (now) => ({ now, past: [], future: [] });

export function extended({ now, past }, next) {
  return { now: next, past: [...past, editBetween(next, now)], future: [] };
}

/** With another state in the place of the present one. */
export function amended({ now, past, future }, next) {
  const rebased = (edits) =>
    edits.length ? edits.with(-1, editBetween(next, edited(now, edits.at(-1)))) : edits;
  return { now: next, past: rebased(past), future: rebased(future) };
}

/** One step into the "past" or the "future". */
export function moved(timeline, way) {
  const now = edited(timeline.now, timeline[way].at(-1));
  const behind = [...timeline[OPPOSITE[way]], editBetween(now, timeline.now)];
  return { now, [way]: timeline[way].slice(0, -1), [OPPOSITE[way]]: behind };
}

export function holds({ now, past, future }, wanted) {
  const reaches = (edits) => {
    let text = now;
    return edits.toReversed().some((edit) => {
      text = edited(text, edit);
      return text === wanted;
    });
  };
  return now === wanted || reaches(past) || reaches(future);
}

/** Without the steps that lie too far off to be stored. */
export function trimmed({ now, past, future }) {
  const nearest = (edits) => {
    let room = STORED_CHARACTERS;
    const beyond = edits.findLastIndex((edit) => {
      room -= edit[2].length + 12;
      return room < 0;
    });
    return edits.slice(Math.min(beyond + 1, edits.length - 1));
  };
  return { now, past: nearest(past), future: nearest(future) };
}

/** From whole states, as the first version of the pages stored them. */
export function fromStates(past, present, future) {
  const [first, ...rest] = [...past, ...present, ...future.toReversed()].map((s) =>
    JSON.stringify(s),
  );
  return future.reduce((line) => moved(line, "past"), rest.reduce(extended, begun(first)));
}
