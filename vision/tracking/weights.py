"""What each act costs a story: minus the natural logarithm of its chance, so 2.3 is 1 in 10.

`python -m benchmarks.fitting` fits these figures and writes them here.
"""

# The opening
HOLDER = 2.26  # a player has kept their draw pile in their hand from the start
SPARE_PILE = 5.34  # a face-down pile is nobody's
LONE_FACE = 0.58  # a card at the table's edge was dealt to the centre
UNDER_WAY = 3.5  # Totit: 18 cards lie there by chance, with stacks round them

# The rules, which are only a mild prior, or no foul could ever be seen
FOUL = 3.67
OUT_OF_TURN = 4.73
DOES_NOT_FIT = 2.79
NEW_PILE_FOUL = 1.01  # more, to begin a centre pile with a wrong card
TURNED_EARLY = 3.6
PENALTY_WITHOUT_FOUL = 4.0
AFTER_THE_END = 2.61

# Which card it is
WILDCARD = 1.63  # more for a card left unread, which fits anywhere and so excuses any foul
CHANGED_READING = 1.69  # more, for a card that is now read as quite another
SHUFFLED = 3.07  # a pile that was turned over is not in the order remembered
NOT_REMEMBERED = 2.83  # more, for a card that was not in that pile at all
LIES_FACE_UP = 5.5  # more, for a card that is believed to lie in a face-up pile
IN_OTHER_DRAW_PILE = 1.7  # more, for one that is believed to be somebody else's

# A pile that looks different
NUDGED = 2.22  # a top card has shifted, and no more
BROUGHT_BACK = 6.01  # more, if that same card was seen being carried to the pile
EXACTLY_ON_TOP = 0.63  # a card has landed just where the last one lay
REPEATED = 0.08  # the share of a view's cost that is paid again when it looks the same again
OUT_OF_ORDER = 1.27  # two moves came into sight in the opposite order to that of play

# A top card that has gone
LIFTED = 0.93  # it has yet to land
UNCOVERS_UNKNOWN = 3.26  # more, if nothing is known of the card beneath, so that any would do
UNCOVERS_BROUGHT = 3.52  # more, if the card that then shows was seen being carried there
STILL_LIFTED = 1.26  # another card is played meanwhile
LONG_LIFTED = 1.47  # more for each change that is seen, once it has been gone for long
PUT_BACK = 4.16
TAKEN_BACK = 1.23  # while there is a foul to put right
TAKEN_BACK_FOR_NOTHING = 6.2
LEFT_UNCORRECTED = 2.01  # a wrong card is paid for, and then played on instead of being taken back
GIVEN = 2.12  # it never lands, and its owner owes a penalty
VANISHED = 6.02  # it never lands

# Whole piles
NEW_PLACE = 1.01  # a pile is begun somewhere else than where it was
SLID = 3.11
PICKED_UP = 2.12  # it has left the table, for now or for good
UNFINISHED = 3.86  # more, for a centre pile that could still take a card
STILL_PICKED_UP = 3.37  # a card is played while a discard pile is off the table
PUT_DOWN = 0.69  # it is back
TURNED_BACK = 2.1  # it is turned face up again, in putting a foul right
JOKER = 3.06
FAR_FROM_OWNER = 1.11  # for each card width by which a player's pile is too far from them
TOO_CENTRAL = 2.94  # more, for each by which it is nearer to the middle of the table
NEAR_A_SEAT = 6.28  # for each by which a centre pile is too near a draw pile
FAR_OUT = 4.07  # for a centre pile, by the share of the way out to the seats that it is too far

# Out of sight
UNSEEN_PLAY = 1.78  # a known discard top went to its right place under a hand
UNSEEN_AT_LEISURE = 0.47  # a card was drawn and placed, with fingers seen at the draw pile
UNSEEN_CARD = 6.02  # the same with no such fingers
UNSEEN_IN_NO_TIME = 3.63  # the same, with no time for it
UNSEEN_UNNAMED = 0.27  # more, if nothing says which card it was
COVERED_UNSEEN = 0.54  # more, if the next card has covered it
TURN_UNSEEN = 3.03  # more, for a whole turn of which nothing can be told
FIRST_UNSEEN = 0.5  # more, if it was the first move of the game
TURNED_UNSEEN = 1.3
RAN_OUT = 0.7  # a draw pile that is in its owner's hand is used up
RAN_OUT_HIDDEN = 3.0  # the same for one that is hidden
RAN_OUT_EARLY = 0.91  # more, for each card beyond a few that it should have had left

# What a story leaves unexplained
STRAY_BACK = 1.74  # a card lies face down, and is no pile
OVERLOOKED = 7.22  # a pile seems to have gone, and is still in play
STRAY_FACE = 8.12  # a card that is hardly read lies face up, and has not been played
STRAY_SURE = 4.34  # more at most, the surer its reading
HANDLED = 1.77  # more, if it is read beyond doubt and a hand was seen to leave it on a pile
LEFT_BY_HAND = 1.68  # more, if a hand was seen to leave it there
GLIMPSE = 1.61  # in place of a stray face, if it was gone again at once
FLICKER = 2.67  # and if no hand brought it: an arm half hid the card that lies there
HOVERED_ONCE = 3.78  # a card seen once on its way to a pile did not land there
HOVERED = 6.19  # the same, if it was seen more often
PAUSED = 1.53  # a card that seemed to lie was only held still, and went on to another pile
HIDDEN_BENEATH = 2.72  # a card that is taken off a pile uncovers one that nobody saw land
UNNOTICED = 4.69  # a pile has changed while it seemed to stay in sight and the same
LOST_A_PILE = 13.95  # nothing explains what a pile shows, so the story picks up from there

# Whose draw pile gave a card, where no fingers were plainly seen to take one
EARLY_TOUCH = 0.64  # it was last touched while somebody else was still playing
STALE_TOUCH = 2.41  # or well before somebody else played
PAYING_TOUCH = 3.6  # or in giving or taking a penalty
STIRRED_ONLY = 1.8  # something passed over it
BURIED = 1.7  # it was out of sight for long enough
HELD_PILE = 1.89  # it has left the table
ALWAYS_HELD = 0.79  # it was never on the table
UNTOUCHED = 5.09
FAR_FROM_SOURCE = 0.48  # for each card width by which it first showed nearer to another draw pile

# Whose arm it was
ARM_ASTRAY = 1.29  # by the square of how far it points from its owner
WRONG_ARM = 3.77  # at most: a neighbour or a parent may place the card
HELPED = 0.35  # the same, by somebody who has done so before
NO_ARM = 1.4  # a card has come with no hand seen, to a place that was hardly hidden
UNPAID_VISIT = 0.96  # an opponent's hand goes to the offender's draw pile, and brings no card

# Totit
THIRD_COPY = 6.11
OFF_SIDE = 0.4  # by the square of how far an arm is from its owner's side of the table
WRONG_SIDE = 7.54  # at most
NEW_SEAT = 0.41
ELBOW_TO_ELBOW = 2.49  # more, if it is very near another
UNEVEN_SEAT = 4.33  # more at most, the further it is from an even spacing
UNSHOWN = 1.99  # more, for a capture whose card was never seen
ONE_GLIMPSE = 0.99  # more, for a card that was seen in a single look
CROWDED = 6.15  # a card is laid down on top of another, and left there
HEAP_LEFT = 4.51  # a capture's cards still lie in plain sight at the next move
GONE = 8.32  # a card has left the centre, and no move accounts for it yet
MOVED_ASIDE = 5.19  # a card of the centre has been put somewhere else in it
LAID_BESIDE = 1.0  # a capture's card was first laid beside the one that it took
SHOWN_STACK = 2.0  # a player's captures lie face up
MISSED_ITS_CARD = 2.5  # the played card lay nearer to a neighbour of the one that it took
BEYOND_CENTRE = 3.02  # for each card width by which a card is laid outside it

# That a foul in the likeliest story was none. These are odds, and they add up.
IN_ANY_CASE = 5.92
IF_INNOCENT_STORIES = 1.43  # times their share, against that of the stories with the foul
IF_OTHER_FOUL = 0.69  # the same, for those in which the move breaks another rule
IF_ONCE_INNOCENT = 2.86  # times the greatest such share so far: a rival may only have drifted
IF_ONCE_UNSEEN = -0.73  # the same, for rivals with a move unseen, which only grow dearer
IF_PRUNED = 0.25  # times the share of the likeliest story that there was no room for
IF_MADE_UNSEEN = 2.41  # it was made in a gap
IF_OF_TURNS = 5.63  # it is of whose turn it is
IF_AFTER_A_LAPSE = 1.0  # something unexplained came just before it
IF_BEFORE_A_LAPSE = 1.0  # or just after it
IF_NEAR_UNSEEN_MOVE = 1.44  # the story has a move within seconds of it that nobody saw
IF_GLIMPSED = -1.36  # its card was never seen lying
IF_LONG_HIDDEN = 2.63  # a pile had been hidden for long enough to take another card
IF_TURN_LONG_HIDDEN = 0.79  # the same, for a foul of whose turn it is
IF_RESTS_ON_HIDDEN = 2.42  # a pile that it rests on has not been seen since long before
IF_TURN_UNKNOWN = 1.8  # it is of whose turn it is, and no move has shown that since a gap or lapse
IF_MAY_BE_OUT = 2.56  # the player who was passed over may have had no cards left
IF_POOR_FIT = 1.56  # the last moves fit the story poorly
IF_WRONG_PILE = 2.32  # a pile in sight does not show what the story has there
IF_OTHER_READING = 1.34  # another likely reading of one of its cards would excuse it

# And the logarithms of factors on all those odds
WHEN_UNTIDY = 0.56  # for each unit by which the last moves have cost more than plain ones
WHEN_AFTER_FOULS = 0.29  # for each other foul that the story has just before it
WHEN_SEATS_UNPROVEN = 1.12  # somebody has yet to move
WHEN_PILE_HELD = 0.63  # somebody's draw pile is not on the table
WHEN_JOINED_LATE = 0.58  # the camera did not see the deal
WHEN_PUT_RIGHT = -1.47  # the table has taken it for a foul too
WHEN_DISCARDED = -0.89  # its card lies on its owner's pile, which shows who played it
