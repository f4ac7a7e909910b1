// A table that does not fit its game, or whose game is still being worked out.

import { tr } from "../scripts/language.js";
import { drawMisfit } from "../scripts/misfit.js";
import { act, isReferee, state } from "./link.js";

const ANSWERS = { switch: () => act("switch-game"), keep: () => act("keep-game") };

export function showMisfit() {
  const { game, terms } = state;
  const workingOut = {
    words: tr("Working out the game. So far it is taken for {game}.", { game: terms.game_title }),
    switch: null,
    keep: tr("It is {game}", { game: terms.game_title }),
  };
  const misfit = game.misfit ?? (terms.works_out ? workingOut : null);
  drawMisfit(misfit, isReferee ? ANSWERS : null);
}
