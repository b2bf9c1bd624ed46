/** What the player means, by whatever gesture, turned into moves. It asks first where a slip would be dear. */
/** @import { End, Move, SortOrder, View } from "../js/protocol.js" */
/** @import { Client } from "./net/client.js" */
/** @import { Arrangement } from "./rack/arrangement.js" */
/** @import { Piece, Spot } from "./rack/layout.js" */
/** @import { Store } from "./store.js" */
import { fill, gettext } from "../js/i18n.js";
import { planLay } from "./rack/lays.js";
import { looseText, otherFinishText, stillToLayText } from "./views/missing.js";
import { askDiscard, askEnd, askFeed, askFinish, askOkeyDown, askPutBack } from "./views/questions.js";
import { READING_MS, toast } from "./views/toast.js";

/** Only a rack of this size can finish without laying anything. */
const CLOSED_RACK = 14;

export class Play {
  #store;
  #rack;
  #client;
  /** Most discards of a hand could feed the next seat, so only the first is asked about. */
  #knowsOfFeeding = false;

  /**
   * @param {Store} store
   * @param {Arrangement} rack
   * @param {Client} client
   */
  constructor(store, rack, client) {
    this.#store = store;
    this.#rack = rack;
    this.#client = client;
  }

  /** @param {Spot} [landing] */
  async draw(landing) {
    return this.#myTurn({ drawn: false }) !== null && this.#send({ move: "draw" }, [], landing);
  }

  /** @param {Spot} [landing] */
  async take(landing) {
    return this.#myTurn({ drawn: false }) !== null && this.#send({ move: "take" }, [], landing);
  }

  async putBack() {
    const game = this.#store.game;
    if (!game?.legal.put_back || !game.owed) return;
    const cost = game.risks.put_back;
    if (!cost || (await askPutBack(game.owed, game.okey, cost))) await this.#send({ move: "put_back" });
  }

  show() {
    if (this.#store.game?.legal.show) this.#send({ move: "show" });
  }

  /** @param {Piece | null} piece */
  async discard(piece) {
    const game = this.#myTurn({ drawn: true });
    if (!game) return;
    if (!piece) return toast(gettext("Pick a tile on your rack first."));
    const { tile } = piece;
    const costs = game.costly.includes(tile);
    const risk = game.risks.feed?.[tile];
    const feed = risk && { name: this.#store.nameOf((this.#store.seat + 1) % 4), risk };
    if (game.legal.discard && game.rack.length > 1) {
      if (game.legal.finish.includes(tile)) {
        const choice = await askFinish(tile, game.okey);
        if (choice === "finish") return this.finish(piece);
        if (!choice) return;
      } else if (costs || tile === game.okey) {
        if (!(await askDiscard(tile, game.okey, costs, feed))) return;
      } else if (feed && !this.#knowsOfFeeding) {
        this.#knowsOfFeeding = true;
        if (!(await askFeed(tile, game.okey, feed))) return;
      }
    }
    await this.#send({ move: "discard", tile }, [piece]);
  }

  /** The tile that the Finish button plays: the lifted one if it finishes, else the one that scores best. */
  get finisher() {
    const game = this.#store.game;
    const pieces = this.#rack.pieces.filter((piece) => game?.legal.finish.includes(piece.tile));
    return (
      pieces.find((piece) => piece.id === this.#rack.liftedId) ??
      pieces.find((piece) => piece.tile === game?.okey) ??
      pieces.at(-1) ??
      null
    );
  }

  /** @param {Piece | null} piece */
  async finish(piece) {
    const game = this.#myTurn({ drawn: true });
    if (!game) return;
    if (!piece || !game.legal.finish.includes(piece.tile))
      return toast(await this.#whyUnfinished(game, piece), READING_MS);
    await this.#send({ move: game.rack.length === 1 ? "discard" : "finish", tile: piece.tile }, [piece]);
  }

  /**
   * @param {View} game
   * @param {Piece | null} piece
   */
  async #whyUnfinished(game, piece) {
    if (game.legal.finish.length) return otherFinishText(game);
    if (game.opened[this.#store.seat] || game.rules.rack_size > CLOSED_RACK) return stillToLayText(game);
    /** @type {SortOrder[]} */
    const orders = game.rules.pairs === false ? ["runs"] : ["runs", "pairs"];
    const answers = await Promise.all(orders.map((by) => this.#client.ask({ type: "sort", by })));
    const [rest] = answers
      .flatMap((answer) => (answer?.type === "sorted" ? [answer.rest] : []))
      .sort((a, b) => a.length - b.length);
    if (!rest) return gettext("That needs a connection. Try again in a moment.");
    const thrown = rest.indexOf(piece?.tile ?? "");
    return looseText(
      rest.filter((_, index) => index !== thrown),
      game.okey,
    );
  }

  /**
   * What a lay would put down. Once open, lifting a tile narrows it to that tile's meld.
   * @param {View} game
   * @param {"melds" | "pairs"} kind
   */
  plan(game, kind) {
    const only = game.opened[this.#store.seat] ? this.#rack.liftedId : null;
    return planLay(this.#rack.layout, game, kind, only);
  }

  /** @param {"melds" | "pairs"} kind */
  async lay(kind) {
    const game = this.#myTurn({ drawn: true });
    if (!game?.bar) return;
    const { melds, value } = this.plan(game, kind);
    if (!melds.length)
      return toast(gettext("Put the tiles of each meld side by side, with a gap between melds."));
    // A short opening is stopped here, because one game would accept it and charge 101.
    const bar = kind === "pairs" ? game.bar.pairs : game.bar.points;
    if (!game.opened[this.#store.seat] && value < bar) {
      const text =
        kind === "pairs"
          ? gettext("You have %(value)s of the %(bar)s pairs that you need.")
          : gettext("These add up to %(value)s. You need %(bar)s.");
      return toast(fill(text, { value, bar }));
    }
    const pieces = melds.flatMap((meld) => meld.pieces);
    // An okey that is paired with the twin stands for a tile that nobody holds.
    const open = melds.filter((meld) => kind !== "pairs" || !meld.tiles.includes(game.twin ?? ""));
    const hasOkey = open.some((meld) => meld.tiles.includes(game.okey));
    if (hasOkey && !(await this.#risksOkey(game, pieces.length))) return;
    const laid = melds.map((meld) => ({ kind: meld.kind, tiles: meld.tiles }));
    await this.#send({ move: "lay", melds: laid }, pieces);
  }

  /**
   * Whether the player will put an okey where it may be swapped out. With one tile left, the hand ends first.
   * @param {View} game
   * @param {number} leaving how many tiles go down
   */
  async #risksOkey({ risks, rack, okey }, leaving) {
    return !risks.okey || rack.length - leaving < 2 || askOkeyDown(okey, risks.okey);
  }

  /**
   * Put a tile on a meld: for its okey if that is possible, else at the end where it belongs.
   * @param {Piece} piece
   * @param {number} meld
   */
  async putOn(piece, meld) {
    const game = this.#myTurn({ drawn: true });
    if (!game) return;
    const { tile } = piece;
    const swap = game.legal.swaps.find((option) => option.meld === meld && option.tiles.includes(tile));
    if (swap) return void this.#send({ move: "swap", meld, tiles: swap.tiles }, [piece]);
    const adds = game.legal.adds.filter((option) => option.meld === meld && option.tile === tile);
    if (tile === game.okey && adds.length && !(await this.#risksOkey(game, 1))) return;
    /** @type {End | null | undefined} */
    let end = adds[0]?.end;
    if (adds.length > 1) {
      end = await askEnd(game.melds[meld]);
      if (!end) return;
    }
    // A tile that does not fit is sent all the same: the engine's refusal says why.
    await this.#send({ move: "add", meld, tile, end: end ?? undefined }, [piece]);
  }

  /** The next add of Add all. The taken tile goes first, and an okey is never spent unasked. */
  get nextAdd() {
    const game = this.#store.game;
    const adds = game?.legal.adds.filter((add) => add.tile !== game.okey) ?? [];
    return adds.find((add) => add.tile === game?.owed) ?? adds.at(0) ?? null;
  }

  async addAll() {
    for (let add = this.nextAdd; add; add = this.nextAdd) {
      if (!(await this.#send({ move: "add", meld: add.meld, tile: add.tile, end: add.end ?? undefined })))
        return;
    }
  }

  /** @param {SortOrder} order */
  async sort(order) {
    const game = this.#store.game;
    if (!game) return;
    const isSecondPress = this.#rack.sortedBy === order;
    const answer = isSecondPress ? null : await this.#client.ask({ type: "sort", by: order });
    if (answer?.type === "sorted") this.#rack.sortBest(order, answer);
    else this.#rack.sortPlainly(order, game.okey);
  }

  /** Turn over the lifted okey, or else every okey. */
  flip() {
    const okeys = this.#rack.pieces.filter((piece) => piece.tile === this.#store.game?.okey);
    const lifted = okeys.filter((piece) => piece.id === this.#rack.liftedId);
    if (okeys.length) this.#rack.flip(lifted.length ? lifted : okeys);
  }

  /**
   * The view, if the player is at this point of their turn. Otherwise they are told what comes first.
   * @param {{ drawn: boolean }} point
   */
  #myTurn({ drawn }) {
    const game = this.#store.game;
    if (game?.phase !== "playing" || this.#store.pending || this.#store.isWatching) return null;
    if (!this.#store.isMyTurn) toast(gettext("It is not your turn yet."));
    else if (game.drawn === drawn) return game;
    else
      toast(drawn ? gettext("Draw or take a tile first.") : gettext("You have your tile. Now discard one."));
    return null;
  }

  /**
   * @param {Move} move
   * @param {Piece[]} leaving
   * @param {Spot} [landing]
   */
  async #send(move, leaving = [], landing) {
    if (this.#store.pending) return false;
    const answer = this.#client.move(move);
    this.#rack.expect({ leaving: leaving.map((piece) => piece.id), landing });
    const played = await answer;
    this.#rack.expect({});
    return played;
  }
}
