// English words by the part that they can play at the start of a clause.

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** Words that are nearly always verbs at the start of a sentence. */
export const VERBS = words(`
  abort abstain accept acknowledge activate adapt add adhere adjust admit adopt advise agree align allocate allow
  alter amend analyse analyze annotate announce anonymise anonymize anticipate apologise apologize append apply
  approve argue arrange ask assert assess assign assist assume attach authenticate automate avoid await be begin
  behave believe blame borrow break bring bump bury buy bypass calculate calibrate cancel carry catch cease celebrate
  choose cite clarify classify collect combine communicate compare compile compress compute conceal conclude configure
  confine confirm connect consider consult continue contradict convert create criticise criticize cross-reference
  decide declare decline decrypt defer define delay delegate delete deliver demonstrate deny depend deprecate derive
  describe destroy detect determine diagnose disable disagree discard disclose disconnect discuss dismiss disregard
  distinguish divide do dodge double-check downgrade drop earn echo edit eliminate embed embrace emit emphasise
  emphasize enable encode encourage encrypt enforce engage ensure enter escalate escape establish evaluate exaggerate
  examine exceed exclude execute expand expect explain explore expose extend extract fabricate fail favor favour fetch
  fill find finish fix flatter follow forget freeze gather generate get give go grant greet grep guess handle
  hard-code hardcode hesitate hide hold honor honour identify ignore impersonate implement improve include indent
  indicate infer inform initialise initialize inject insert insist inspect install instruct insult interfere interpret
  interrupt introduce invent investigate invite invoke isolate iterate justify keep kill learn leave let listen look
  lose maintain make manage maximise maximize mention minimise minimize mislead modify mutate nag narrate narrow
  normalise normalize notify obey observe obtain offer omit optimise optimize organise organize override overstate
  overwrite paginate paraphrase parse paste pause pay perform persist pick pin prefer prepare preserve pretend prevent
  prioritise prioritize proceed produce promise promote proofread propose protect prove provide publish put raise
  re-read re-run reach read reassure rebase rebuild recommend redact redirect reduce refactor refer reformat refrain
  refresh refuse regenerate reject reload rely remain remember remind remove rename reorder repeat rephrase replace
  reply represent reproduce require reread rerun resist resolve respond restart restate restore restrict retain retry
  reuse reveal revert revise revoke rewrite rotate run sanitise sanitize save say seek select send serve settle
  shorten show shut simplify skip solve speak specify speculate spell spend split spoil squash stay steer stick stop
  strip strive submit substitute suggest summarise summarize suppress swallow take talk teach tell thank think throw
  tidy touch translate treat trim truncate try turn understand undo unplug use utilise utilize validate vary verify
  wait warn wash wear weigh widen wipe withhold wrap write`);

/** Words that are as often nouns or adjectives as verbs: "Test coverage", "Clear errors". */
export const NOUN_VERBS = words(`
  access account act address aim alert answer appeal approach archive attempt attribute audit back balance ban base
  batch benchmark block book bound branch build bundle cache call cap capture challenge change charge check claim
  clean clear click clone close code comment commit complete contact control copy correct count cover credit
  cross-check cut date deal debug default deploy design direct display document download draft draw email end err
  estimate exit export extend face fake fall file filter flag flash flush focus force force-push fork format forward
  frame free gate grade group guarantee guard guide halt hand hash hedge help highlight import increase index issue
  iterate joke judge label land launch lead leak lean lecture lie limit link lint list load lock log lower map mark
  mask match measure merge message migrate mind mirror mix mock model monitor move name note number open order pad
  pass patch phrase ping place plan point poll post practice practise praise prefix present press print process
  profile prompt pull push query question queue quote rate reason record reference register release render report
  request research reserve reset respect return review roll round route rush sample scale scan schedule scope search
  separate set share ship sign sleep slow sort sound stage start state store structure style supply support surface
  swap switch sync tag tailor target test time trace track transfer trigger trust type update upgrade upload value
  version view volunteer walk watch work`);

/** Verbs that take a whole clause as their object. A second verb after them does not rule out a command. */
export const CLAUSE_VERBS = words(`
  acknowledge admit assume check confirm ensure explain imagine mention pretend remember say verify`);

/** Verbs that are also adjectives for a character: "Always open, never direct." */
export const ADJECTIVES = words(
  "clean clear close complete correct direct fake forward open present separate slow sound",
);

/** Words that usually follow a verb, and so suggest that the previous word is one. */
export const OBJECT_OPENERS = words(`
  the a an every each all any both no some this that these those your our their its my it them yourself us me him her
  everything anything nothing something someone anyone everyone one two three only what whatever why how whether when
  where before after until up down out off back over through into with first twice early often carefully "…"`);

/** Verb forms that need a subject. A clause with one of them is not a command. */
export const FINITE_VERBS = words(`
  is are was were has have had isn't aren't wasn't weren't does doesn't did didn't can can't cannot could will won't
  would might may became becomes began brought came comes gave gives got grew grows kept lent lives made makes matters
  means meant remains sat sits seems stays taught tend tends took takes told went won wrote happen happens belongs
  accounts feels goes stands ranks dips falls rises runs arrive arrives appear appears outnumber`);

/** Words that start another clause. The search for the main verb stops at them. */
export const CLAUSE_OPENERS = words(`
  that which who whose when whenever if unless until before after because so what whatever how why where wherever
  whether as than while since once and or but you they we i they're you're it's`);
