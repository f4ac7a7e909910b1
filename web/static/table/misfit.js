// A table that does not fit its game, or whose game is still being worked out.

import { drawMisfit } from "../scripts/misfit.js";
import { act, isReferee, state } from "./link.js";

const ANSWERS = { switch: () => act("switch-game"), keep: () => act("keep-game") };

export function showMisfit() {
  const { game, terms } = state;
  const workingOut = {
    words: `Working out the game. So far it is taken for ${terms.game_title}.`,
    switch: null,
    keep: `It is ${terms.game_title}`,
  };
  const misfit = game.misfit ?? (terms.works_out ? workingOut : null);
  drawMisfit(misfit, isReferee ? ANSWERS : null);
}
