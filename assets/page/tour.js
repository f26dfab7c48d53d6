/* global page */
/* exported Tour */

/** A look ahead in a knight's tour, as explorer/puzzles/tour.py makes it. No table could list a tour's states. */
class Tour {
  /** It ends with the `next` square of a whole tour, with a `proof` that there is none, or with neither. */
  constructor({ moves }, { square, left }) {
    this.names = Object.keys(moves);
    const number = (name) => this.names.indexOf(name);
    this.jumps = this.names.map((name) => Object.keys(moves[name]).map(number));
    this.isLeft = this.names.map((name) => left.includes(name));
    this.tries = 0;
    const here = number(square);
    this.onward = this.moves(here).map((to) => [this.names[to], this.exits(to).length]);
    this.proof = this.plainProof(here);
    if (this.proof || !left.length) return;
    this.next = this.names[this.search(here, left.length)];
    if (!this.next && this.tries < page.mostTries) this.proof = { cause: "ALL_TRIED", squares: [] };
  }

  exits(square) {
    return this.jumps[square].filter((to) => this.isLeft[to]);
  }

  /** In Warnsdorff's order. Of those that tie, the one nearer the edge is first. */
  moves(square) {
    const fewerExits = (one, other) => this.exits(one).length - this.exits(other).length;
    const nearerTheEdge = (one, other) => this.jumps[one].length - this.jumps[other].length;
    return this.exits(square).sort((one, other) => fewerExits(one, other) || nearerTheEdge(one, other));
  }

  /** A proof that needs no search, if there is one. */
  plainProof(square) {
    const proof = (cause, squares = []) => ({ cause, squares: squares.map((it) => this.names[it]) });
    const { jumps, isLeft } = this;
    // A flood, which notes each square's depth and the ways into it.
    const [depths, ways, queue] = [Array(jumps.length).fill(-1), Array(jumps.length).fill(0), [square]];
    depths[square] = 0;
    for (const from of queue) {
      for (const to of jumps[from]) {
        if (!isLeft[to]) continue;
        ways[to]++;
        if (depths[to] >= 0) continue;
        depths[to] = depths[from] + 1;
        queue.push(to);
      }
    }
    const reached = queue.slice(1);
    const cutOff = jumps.map((_, it) => it).filter((it) => isLeft[it] && depths[it] < 0);
    if (cutOff.length) return reached.length ? proof("CUT_OFF", cutOff) : proof("STUCK");
    const deadEnds = reached.filter((it) => ways[it] === 1);
    if (deadEnds.length > 1) return proof("DEAD_ENDS", deadEnds);
    const sameColour = reached.filter((it) => depths[it] % 2 === 0).length;
    return sameColour === Math.floor(reached.length / 2) ? undefined : proof("COLOURS");
  }

  /** Search depth first, and return the first move of a way through all the squares that are left. */
  search(square, squaresLeft) {
    return this.moves(square).find((landing) => {
      if (this.tries === page.mostTries) return false;
      this.tries++;
      this.isLeft[landing] = false;
      const leadsOn =
        squaresLeft === 1 || (!this.plainProof(landing) && this.search(landing, squaresLeft - 1) >= 0);
      this.isLeft[landing] = true;
      return leadsOn;
    });
  }
}
