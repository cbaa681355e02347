"""The rules of the campaign in words."""

from dogfight_nb.kit import Paragraph, Rulebook

_CAMPAIGN = (
    Paragraph(
        "K1",
        "Players and pilots",
        "A campaign player brings a personal flight with at least one named pilot in it, and "
        "keeps up to four such pilots active. A guest player borrows a flight. A named pilot "
        "flies one type of fighter for life, and never a bomber.",
        "The limit of four counts both sides together, and in one mission a player flies for "
        "one side. The original allows pilots on both sides and gives one limit.",
    ),
    Paragraph(
        "K2",
        "Experience",
        "A named pilot gains 1 for a mission in which he scores a hit, and 1 more for each kill. "
        "He is Green below 6, Skilled from 6, a Veteran from 12 and an Expert from 24. He starts "
        "with 6. Five kills make him an ace on paper, but only an Expert flies with Ace skill.",
    ),
    Paragraph(
        "K3",
        "Command",
        "The pilot with the most experience leads each flight. If he stays behind or drops out, "
        "the next takes over.",
        "The owner settles any tie before the fight, even one that engine trouble leaves. In the "
        "air there is no time to confer, so the next in the formation leads. A named pilot flies "
        "whenever his type does, so a flight has at least a plane for each. The original says "
        "that he attends every fight.",
    ),
    Paragraph(
        "K4",
        "Guest pilots",
        "Other planes get guest pilots. A Chinese or Korean guest rolls two four-sided dice, and "
        "a UN or Soviet guest two ordinary dice, with a third if they show doubles. A total of "
        "15 or more is an Ace. Once a side has a guest Ace, it rolls no more third dice.",
        "The total is read as experience on the scale of K2: the original spells out only the "
        "Ace. Guests are rolled first of all, for every plane that a player owns. The limit of "
        "one Ace holds for each mission and includes bomber crews. An Ace who is then left behind "
        "still counts, since the original stops the third die once he is generated.",
    ),
    Paragraph(
        "K5",
        "Shot down",
        "A named pilot who is shot down rolls two dice plus his skill bonus, and 1 more in a "
        "sector that touches his friendly long edge. With the standard house values he returns on "
        "7, is a prisoner (POW) on 6, missing (MIA) on 5 and otherwise lost (KIA). If he does not "
        "return he stays in the records and a new pilot takes his place. Planes are always "
        "replaced.",
    ),
    Paragraph(
        "K6",
        "The mission",
        "If anyone brings bombs it is a bombing mission, and otherwise a fighter sweep. The host "
        "may overrule. A player owns four fighters or six MiGs. Once their pilots are known, he "
        "declares one flight of 2 to 4 fighters, or 2, 4 or 6 MiGs in pairs. A raid is 3 to 12 "
        "bombers in threes, or ground-attack planes in flights of 2 to 4.",
        "A fighter-bomber flight says whether it carries bombs. Only one side raids, with at most "
        "12 planes, and each side needs a flight. The original leaves these to the host. The "
        "planes with the highest numbers stay behind, whoever is in them: picking the best guests "
        "would make them better than the original's dice allow.",
    ),
    Paragraph(
        "K7",
        "Setting up a raid",
        "Escorts declare their numbers first. The raider picks two neighbouring height bands: High "
        "and High-Top for B-29s, otherwise Medium-Top or lower. Only the A-C-E edge is friendly to "
        "him. He picks a half or full load. Bombers set up in vees at level 6 in sector C, the "
        "leading flight at least a hex ahead. Escorts set up within 10 of a bomber. Interceptors "
        "set up outside sector C, at least 8 from every enemy.",
        "Bombers face sector D, and the most experienced crew leads them. Distances hold for every "
        "plane of a flight, and no two planes start in one hex. An edge that is unfriendly to one "
        "side is friendly to the other. The original does not say.",
    ),
    Paragraph(
        "K8",
        "Straggling",
        "Once the bombers are placed, their leader rolls two dice plus his bonus. If that is less "
        "than the number of bombers, the rearmost flight drops back by the roll of a die. On "
        "doubles the next flight does too. A flight that drops off the table enters on turn 1.",
        "Each straggling flight rolls its own die: the original names only one roll. A flight "
        "that would land on another plane's hex goes on back until it is clear.",
    ),
    Paragraph(
        "K9",
        "Finding the bombers",
        "Each interceptor leader makes a crew check. Passing on doubles lets the flight move last "
        "on turn 1. Failing pushes it back two dice of hexes, and if that takes a plane off the "
        "table the flight enters there on turn 1. Failing on doubles also limits its starting "
        "level to the roll of two three-sided dice.",
        "The height limit comes on top of the push. The flight moves the whole roll, in the "
        "straight line that ends farthest from the nearest enemy, and must end farther from every "
        "enemy. The original asks for the whole roll farther from all of them, which no move of "
        "that length can give once they are spread out. If no line leads away, or if a flight "
        "finds no legal hex at all, it enters from an edge.",
    ),
    Paragraph(
        "K10",
        "Too late",
        "If every interceptor fails, the bombs have already fallen. Bombing is rolled at once and "
        "the bombers fly light. The edges of B, D and F become friendly to them, and those of "
        "A, C and E unfriendly.",
        "The bombing scores at the load that was declared, and is not rolled again on leaving. "
        "The original gives no value for a light load. The bottom stays friendly to the "
        "interceptors: it lies under all six sectors, and the original names it only for a sweep.",
    ),
    Paragraph(
        "K11",
        "Setting up a sweep",
        "Each player rolls a die. The side with the higher total gets the jump, and the "
        "Communists win ties. The side with more players declares its numbers first. The jumped "
        "side picks two neighbouring bands that every plane can reach, and has the A-C-E edge. "
        "The other has B-D-F. The short edges and the bottom go to the side with the jump if it "
        "has fewer planes, and otherwise to the jumped side. Every leader makes a crew check, and "
        "flights set up in four stages. Failed and jumped: sector C, level 6, flying north. "
        "Failed with the jump: B, D or F. Passed and jumped: anywhere, flying north. Passed with "
        "the jump: anywhere, or entering on turn 1 from an edge, the top or the bottom. All keep "
        "8 from every enemy.",
        "With equal numbers of players the jumped side declares first, so initiative comes "
        "before the declarations. The original's tie-break cannot work as written, since it needs "
        "the numbers that are being declared. Planes are counted before any go home.",
    ),
    Paragraph(
        "K12",
        "Unreliable jets",
        "After the set-up, each player with jet fighters rolls two dice. If the total is less "
        "than the planes in the flight, one jet goes home.",
        "The owner picks the jet. Jets that carry bombs do not roll: the original says fighters.",
    ),
    Paragraph(
        "K13",
        "Victory points",
        "Each fighter that a side brings costs 1 point, even if it goes home. Damaged and "
        "destroyed enemies score their house value. A bomber that leaves by the edge of sector D "
        "makes a crew check. If it passes, it scores its own destroyed value at full load and "
        "half of that at half load. Passing on doubles scores twice as much.",
        "Half points are kept. A fighter-bomber costs its point only when it flies without bombs.",
    ),
    Paragraph(
        "K14",
        "Winning",
        "After the last mission the side with more victory points wins. Unless the host sets up "
        "something else, the missions go round: a sweep, a UN raid, a Communist raid of equal "
        "value.",
        "The whole rule is ours, since the original never ends. Choose 0 missions to play it so.",
    ),
    Paragraph(
        "K15",
        "The map",
        "Sectors A, C and E lie along the south edge, facing B, D and F. A hex is named by its "
        "column and then its row, from 0101 in the south-west. Distance is hexes plus levels.",
        "The levels of the two bands are numbered 1 to 12 from the bottom.",
    ),
    Paragraph(
        "K16",
        "House values",
        "A crew check is two dice plus a skill bonus: Green 0, Skilled 1, Veteran 2, Ace 3. It "
        "passes on 7. These figures, victory points, survival, the map and the dogfight's numbers "
        "are in one table that you can change. This rulebook quotes the standard ones.",
        "The original takes them from a rule book that we do not reproduce. Ours are stand-ins.",
    ),
    Paragraph(
        "K17",
        "Two ways to fight",
        "After the briefing, either fight on a real table with any rules you like and enter the "
        "result, or fly the house dogfight of K20 to K28. The host may also call a mission off.",
    ),
    Paragraph(
        "K18",
        "Corrections",
        "Any result can be corrected between missions. It comes out as if it had been entered "
        "first, with each plane's same dice. Later missions stand, and any that could not now have "
        "happened as they did are flagged until the host accepts them. If a pilot is back and his "
        "player has no room for him, the pilot who replaced him retires.",
        "The whole rule is ours.",
    ),
)

DOGFIGHT = (
    Paragraph(
        "K20",
        "The house dogfight",
        "Each turn, both sides plot in secret, all planes move, and all guns fire. "
        "Shoot down half of the enemy to drive them off.",
        "K20 to K28 are our own design. They are not Check Your 6!.",
    ),
    Paragraph(
        "K21",
        "Plotting",
        "Plot one manoeuvre and one change of height for each leader. Wingmen keep formation "
        "until you split one, or the last pair, off for good. Bombers are not plotted: they move "
        "once the plots are shown. Fighter-bombers are plotted, with bombs or without. On turn 1, "
        "a flight that passed its check on doubles moves last.",
    ),
    Paragraph(
        "K22",
        "Flying",
        "A plane flies a hex for each 135 mph: 5 for a Sabre or MiG, 3 for a Mustang. It goes "
        "straight, slow (2 hexes fewer), left or right (60°), hard left or right (120°, 1 fewer), "
        "or reverses in a short half loop, but not twice running. Bombers and jet fighter-bombers "
        "cannot reverse. Climbing a level costs a hex and diving one gains a hex. A half load "
        "costs a hex on odd turns and the plane's sharpest turn. A full load costs a hex every "
        "turn and its two sharpest.",
    ),
    Paragraph(
        "K23",
        "Aiming",
        "Guns reach 3, counting hexes plus levels, up to 60° either side of the nose. A bomber's "
        "gunners reach 2 all round. Every plane with a target takes its best shot.",
    ),
    Paragraph(
        "K24",
        "What helps a shot",
        "Add the skill bonus. Range 1 or less +1, range 3 −1. Flying the target's way +2, or "
        "within 60° of it +1. Head-on −1. From above +1. Just reversed −1. Damaged −1. Between "
        "fighters, jet against propeller +1 and propeller against jet −1. Gunners take −1 and "
        "count only skill, range and damage.",
    ),
    Paragraph(
        "K25",
        "The shot",
        "Roll two dice and add all that helps. 9 damages the target and 12 shoots it down. Any "
        "hit on a damaged plane shoots it down. Everyone fires at once, so a falling plane still "
        "fires.",
    ),
    Paragraph(
        "K26",
        "Leaving",
        "A section whose leader ends a move off the map, or below level 1, has left. By a "
        "friendly edge it is safe, and so is a bomber bound for its target. By an unfriendly edge "
        "each plane must pass a crew check or count as shot down.",
    ),
    Paragraph(
        "K27",
        "The end of the fight",
        "A sweep ends when half of a side's planes are gone. A raid ends when no bombers are left, "
        "or no interceptors, in which case the bombers fly on to the target. Fuel lasts 15 turns.",
    ),
    Paragraph(
        "K28",
        "No points for running",
        "A fighter that leaves unharmed scores for the enemy as if damaged. A side that brought "
        "fewer fighters, and neither shoots a plane down nor reaches its target, pays for as many "
        "fighters as the enemy did.",
    ),
)

RULEBOOK = Rulebook(
    "Lead jets on sweeps and bombing raids. Fly a whole campaign, or run one for a club.",
    "The campaign is by an unknown author, who wrote it for Check Your 6! Jet Age. "
    "The dogfight and the house values are our own, and are not Check Your 6!.",
    (*_CAMPAIGN, *DOGFIGHT),
)
