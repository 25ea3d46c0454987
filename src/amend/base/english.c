#include "amend/base/english.h"

#include "amend/base/prose.h"

// By first letter. Longer words seldom have a neighbour, so they are not needed here.
static const char *const WORDS[26] = {
    "able about above ace ache acid acre across act adapt add adopt affect after again age agent ago agree ahead "
    "aid aim air alarm alert alike alive allot allow ally alone along aloud also alter among angle ankle any apart "
    "apply arc arch area argue arise around arm armor armour army array arrow art ash aside ask attach attack avoid "
    "await awake award aware away axe axis",
    "back bad badge bag bail bait bake ball ban band bank bar bare barge barn base basic basis bat batch bath bay "
    "beach beam bear beast beat bed been before beg began begin begun being bell belong below belt bench bend bent "
    "best bet better bid big bill bind bird birth bit bite black blade blame blank blast blaze bleed blend blind "
    "block blood blow blue bluff blunt board boat body bog boil bold bolt bomb bond bone bonus book boost boot bore "
    "born borne boss both bought bound bow bowl box boy brace brain brake branch brand brave breach bread break "
    "brick bridge brief bright bring broad broke brook brought brown brush build built bulk bull bump burn burst "
    "bury bush busy buy",
    "cab cable cage call calm came camp cap cape car card care cargo carry cart case cash cast cat catch caught "
    "cause cave cease cell cent chain chair chance change charge charm chart chase cheap cheat check cheer chest "
    "chief chip chit choice choose chop chose cite city claim clash class claw clay clean clear cliff climb clip "
    "cloak clock close cloth cloud club clue coal coast coat code coin cold colon color colour come comma cone cook "
    "cool cope copy cord core corn corps cost could count coup court cover cow crack craft crash crawl creek creep "
    "crest crew crop cross crowd crown crush cry cube cup cure curse curve cut cycle",
    "dam damp dare dark dart dash data date dawn day dead deaf deal dealt dear death debt decay deck deed deem deep "
    "deer defer delay dense deny depot depth detach dial dice did die differ dig dim dip dire dirt disc dish disk "
    "ditch dive dock dodge dog dome done doom door dose dot doubt down dozen draft drag drain draw drawn dread "
    "dream dress drew drift drill drink drive drop drove drown drum dry dual duck due duel dug dull dump dune dusk "
    "dust duty",
    "eager ear early earn earth ease east easy eat edge edit effect egg eight either elect elf elite else empty end "
    "enemy ensure enter entry equal equip era erase error evade even event ever every evil exact except exert exist "
    "exit expect expend export extend extent extra eye",
    "face fact fade fail faint fair faith fake fall false fame fan far fare farm fast fat fatal fate fault favor "
    "favour fear feast feat fed fee feed feel feet feint fell felt fence ferry fetch few field fifth fifty fight "
    "file fill film final find fine fire firm first fish fist fit five fix flag flak flame flank flare flash flat "
    "flaw fled flee fleet flesh flew flight flip float flock flood floor flow flown flush fly foe fog foil fold "
    "folk food fool foot force ford fore forest forge forget fork form fort forth forty fought foul found four "
    "frame free fresh front frost fruit fuel full fully fun fund fur fury fuse",
    "gain gale game gang gap gas gate gave gaze gear gem get ghost giant gift give given glad glass glide glow goal "
    "goat god gold gone good gorge got grab grace grade grain grand grant graph grasp grass grave gray great greed "
    "green grew grey grid grip gross ground group grove grow grown guard guess guest guide guild gulf gully gun",
    "had hail hair half hall halt halve hand handle hang hard harm harsh haste hat hatch hate haul hazard head heal "
    "health heap hear heard heart heat heath heavy hedge heel height held hell helm help hence her herd here hero "
    "hex hid hide high hill hilt him hint hip hire hit hold hole holy home hood hook hop hope horde horn horse host "
    "hot hour house how huge hull human hung hunt hurl hurry hurt hut",
    "ice icon idea ideal idle ill image imply inch index inform ink inland inn inner input insert into invent "
    "invest invite iron island issue item",
    "jam jet job join joint judge jump just",
    "keel keen keep kept key kick kill kind king kit knee knew knife knight knock knot know known",
    "label lack lad laden laid lain lair lake lame lamp lance land lane lap large laser lash last late latter law "
    "lawn lay layer lead leaf leak lean leap learn lease least leave led ledge lee left leg legal lend length lent "
    "less lesson lest let letter level lever levy lid lie life lift light like limb limit line link lion lip list "
    "lit live load loan local lock lodge log lone long look loop loose loot lord lore lose loss lost lot loud love "
    "low loyal luck lull lump lure lying",
    "mace mad made mage magic maid mail main major make male man manner many map march mare mark marsh mask mass "
    "mast master mat match mate matter maul maze meal mean meant meat meet melee melt men mend mere merge merit "
    "mesh mess met metal meter method metre mid midst might mild mile mill mind mine minor minus mire miss mist mix "
    "moat mob mode model modern mole money monk month mood moon moor moral morale more most motor mound mount mouse "
    "mouth move much mud mule muster mute",
    "nail name naval navy near neat neck need neither nerve nest net never new next nice night nine ninth noble "
    "node noise non none noon nor north nose note notice now null",
    "oak oar oath obey odd off offer often oil old omit once only onto open opt orb order ore other ought our oust "
    "out oval over owe own",
    "pace pack pact pad page paid pain paint pair pale palm pan panel panic paper park parry part party pass past "
    "paste patch path pause pave pawn pay peace peak peg pen per perch peril pet phase phrase pick pie piece pier "
    "pike pile pilot pin pine pipe pit pitch pivot place plain plan plane plank plant plate play plead plot plug "
    "plus point poison pole poll pond pool poor pop port pose post pot pound pour power pray pre press prey price "
    "pride prime print prior prison prize probe prone proof prop proper prove prow pull pulse pump punch pure purge "
    "purse push put",
    "quest queue quick quiet quit quite quota quote",
    "race rack radar radio raft rage raid rail rain raise rake rally ram ramp ran range rank rapid rare rash rat "
    "rate rather ratio raw ray raze reach react read ready real realm reap rear reason rebel red reduce reef refer "
    "refit region relay relic rely remain remind remote remove rent repay repeal repeat repel reply report rescue "
    "reset resign resist resolve resort rest retain retake retire return reveal revert revise revive reward rib "
    "rich rid ride ridge rifle rift right rigid rim ring riot rip rise risk rite rival river road roam roar rob "
    "rock rod rode rogue role roll roof room root rope rose rot rough round rout route row royal rub ruin rule run "
    "rune rung rush rust",
    "sack sad safe sage said sail sake sale sally salt salvo same sample sand sank sap sat save saw say scale scan "
    "scar scare scene scope score scout scrap screen scroll scrub sea seal seam search season seat second sect see "
    "seed seek seem seen seize seldom select self sell send sense sent serve set settle seven sever severe shade "
    "shadow shaft shake shaken shall shame shape share sharp she shed sheep sheer sheet shelf shell shield shift "
    "shine ship shock shoe shook shoot shop shore short shot should shout shove show shown shut shy sick side siege "
    "sight sign silent silk simple simply sin since sing single sink sit site six sixth sixty size skill skin skip "
    "sky slain slam slash slave slay sleep slew slice slide slight slim sling slip slope slot slow small smart "
    "smash smell smoke snake snap snare sneak snow soak soft soil sold sole solid solo solve some son song soon "
    "sore sort sought soul sound source south space span spare spark spawn speak spear speed spell spend spent "
    "spike spill spin spirit spite split spoil spoke sport spot spray spread spring sprint spur spy squad square "
    "stab stable stack staff stage stair stake stale stall stamp stance stand star stare start starve state station "
    "statue status stay stead steady steal steam steel steep steer stem step stern stick stiff still sting stir "
    "stock stole stone stood stop store storm story stout stow strain strait strand strap straw stray stream street "
    "stress strict stride strike string strip stroke strong struck stuck study stuff stun style such suffer suit "
    "sum sun sunk super supply sure surf surge swam swamp swap swarm sway swear sweep sweet swell swept swift swim "
    "swing switch sword sworn",
    "tab table tack tag tail take taken tale talk tall tally tame tank tap tape task taste taught tax tea teach "
    "team tear teeth tell ten tend tense tent tenth term test text thank thaw theft their them theme there these "
    "thick thief thin thing think third those though thought thread threat three threw throne through throw thrown "
    "thrust thus tick tide tie tier tight tile till tilt time tin tiny tip tire title token told toll tomb ton tone "
    "too took tool tooth top topic torch tore torn toss total touch tough tour tow toward town toy trace track "
    "tract trade trail train trait trap travel tray tread treat treaty tree trench trend trial tribe trick tried "
    "trim trip triple troop trot truce truck true truly trump trunk trust truth try tube tune turn twice twin twist "
    "two type",
    "unable under undo undue unfit union unit unite unless unlike unload unlock until upon upper upset urban urge "
    "usage use usual utter",
    "vague vain vale valid valley value van vary vast vault veer veil vent verge verse very vest veto via vice view "
    "vital voice void volley vote vow",
    "wade wage wagon wait waive wake walk wall wand want war ward warm warn warp wary wash waste watch water wave "
    "way weak wealth wear weather weave web wedge weed week weigh weight well went were west wet what wheat wheel "
    "where whether which while whip white who whole wholly whom whose why wide width wield wife wild will win wind "
    "wine wing winter wipe wire wise wish witch within woke wolf woman women won wonder wood wool word wore work "
    "world worm worn worry worse worst worth would wound wrap wreck write wrong wrote",
    "",
    "yard year yell yes yet yield you young your",
    "zero zone",
};

bool is_common_word(Str word) {
    return str_in(word, "a i an as at be by do he if in is it no of on or so to up we all and any are but can for has "
                        "his its may not one the was each from have must than that then they this when with");
}

bool has_telling_word(Str words, const char *marks) {
    for (Str word = str_next_word(&words); word.len; word = str_next_word(&words)) {
        if (!is_common_word(str_trim_set(word, marks))) {
            return true;
        }
    }
    return false;
}

static bool is_listed(Str word) {
    return word.len >= 3 && is_alpha(word.p[0]) && str_in(word, WORDS[to_lower(word.p[0]) - 'a']);
}

// "hop", "hope" or "carry", for the "hopp", "hop" or "carri" that an ending leaves.
static bool is_stem(Arena *arena, Str stem) {
    const Str shorter = str_slice(stem, 0, stem.len - 1);
    const bool doubles = str_last(stem) == str_last(shorter) && is_listed(shorter);
    const bool had_y = str_last(stem) == 'i' && is_listed(str_format(arena, "%.*sy", FMT(shorter)));
    return is_listed(stem) || is_listed(str_format(arena, "%.*se", FMT(stem))) || doubles || had_y;
}

bool is_english(Arena *arena, Str word) {
    const Str lower = str_lower(arena, word);
    const Str endings[] = {S("es"), S("ed"), S("er"), S("ers"), S("est"), S("ing"), S("ly")};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (str_ends(lower, endings[i]) && is_stem(arena, str_slice(lower, 0, lower.len - endings[i].len))) {
            return true;
        }
    }
    return is_common_word(word) || is_listed(word) ||
           (str_last(lower) == 's' && is_listed(str_slice(word, 0, word.len - 1)));
}

Strs misread_from(Arena *arena, Str text) {
    const Str pairs[][2] = {{S("In"), S("Th")}, {S("rn"), S("m")}, {S("m"), S("rn")}, {S("cl"), S("d")},
                            {S("li"), S("h")},  {S("vv"), S("w")}, {S("ii"), S("u")}, {S("ri"), S("n")}};
    Strs meant = {0};
    for (size_t at = 0; at < text.len; at++) {
        for (size_t i = 0; i < COUNT_OF(pairs); i++) {
            if (str_starts(str_from(text, at), pairs[i][0])) {
                PUSH(arena, &meant, with_splice(arena, text, (Range){at, at + pairs[i][0].len}, pairs[i][1]));
            }
        }
    }
    return meant;
}

bool look_alike(Str a, Str b) {
    for (size_t i = 0; i < a.len && a.len == b.len; i++) {
        const char pair[] = {to_lower(a.p[i]), to_lower(b.p[i])};
        if (pair[0] != pair[1] && !str_in((Str){pair, 2}, "bh hb ce ec nu un il li ft tf vy yv gq qg")) {
            return false;
        }
    }
    return a.len == b.len;
}
