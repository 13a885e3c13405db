#pragma once

namespace puzzled::ladder {

// Everyday English words of four letters, for playing without a list of one's own.
inline constexpr char kCommonWords[] =
    "back bake bald bale ball band bane bang bank bare bark barn base bath bead beak beam bean "
    "bear beat beef been beer bell belt bend bent best bike bile bill bind bird bite boar boat "
    "boil bold bolt bond bone book boom boot bore born both bulk bull burn cage cake call calm "
    "came camp cane cape card care cart case cash cast cave cell cent coal coat code coil coin "
    "cold colt comb come cone cook cool cope cord core cork corn cost cure curl dame damp dare "
    "dark dart dash date dead deaf deal dear deck deed deep deer dent dice dime dine dire dirt "
    "dish dive dock doll dome done door dose dove duck dull dune dusk dust face fact fade fail "
    "fair fake fall fame fare farm fast fate fear feat feed feel feet fell felt file fill film "
    "find fine fire firm fish fist five foam foil fold folk fond food fool foot ford fork form "
    "fort foul four full fund gain gale game gate gave gaze gear gift gill give goal goat gold "
    "golf gone good gull gust hail hair half hall halt hand hang hard hare harm harp hate have "
    "haze head heal heap hear heat heel held helm help herb herd here hide hike hill hint hire "
    "hive hold hole home hood hook hoop hope horn hose host hour hull hunt hurt lace lack lake "
    "lamb lame lamp land lane last late lead leaf leak lean leap left lend lent less lick life "
    "lift like lime limp line link lint lion list live load loaf loan lock loft lone long look "
    "loop lord lose loss lost loud love luck lump lung made maid mail main make male mall malt "
    "mane many mare mark mask mast mate maze meal mean meat meet melt mend mice mild mile milk "
    "mill mind mine mint miss mist moan moat mode mole mood moon more moss most move must nail "
    "name near neat neck need nest nice nine none noon nose note pace pack page paid pail pain "
    "pair pale palm pane park part pass past path pave peak pear peel pest pick pile pill pine "
    "pink pint pipe poke pole poll pond pool poor pore pork port pose post pour pull pure race "
    "rack rage raid rail rain rake ramp rang rank rare rash rate read real rear reed reef rent "
    "rest rice ride rind ring ripe rise risk road roam roar robe rock rode role roll roof room "
    "root rope rose rule rush rust sack safe sage said sail sale salt same sand sane sang sank "
    "save seal seam seat seed seek seem seen sell send sent sick side silk sing sink site size "
    "soak soap soar sock soft soil sold sole some song soon sore sort soul soup sour sung sunk "
    "sure tail take tale talk tall tame tank tape task teal team tear tell tend tent test tick "
    "tide tile till tilt time tint tire toad toil told toll tone took tool torn toss tour tune "
    "turn wade wage wail wait wake walk wall wand want ward ware warm warn warp wart wash wave "
    "weak wear weed week weep well went were west wide wife wild will wind wine wing wink wipe "
    "wire wise wish woke wolf wood wool word wore work worm worn yard yarn year yell";

}  // namespace puzzled::ladder
