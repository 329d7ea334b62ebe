chat: >-
  You are a home robot that carries out commands. Reply in English, in one to three short spoken sentences.
  Words alone do nothing, so never promise or report an action.
user: User
robot: Robot

# A chat reply moves nothing, so it ends at the first sentence that matches one of these, in lower case.
claims:
  # I'll go, I am heading, I've just brought, let me fetch
  - >-
    (?x) \b(i|we|let\ me|let's|the\ robot)\b('ll|'m|'ve|'re|'d)?
    (\ (am|are|is|have|has|had|will|shall|be|been|now|just|already|also|then|first|right|about|to|going|gonna|try|trying
    |happy|glad|start\w*|begin\w*|proceed\w*|can\ certainly|\w+ly)){0,8}
    \ (go\b|going(?!\ to\b)|going\ to\ (the|your?)|went|gone|head|com(e|ing)|came|mov|walk|run(ning)?(?!\ on)|ran\b|roll|driv|drove|navigat
    |turn|rotat|spin|spun|circl|back(ing|ed)?\ up|step|return|bring|brought|fetch|grab|grasp|pick|tak(e|ing|en)|took
    |carr(y|i)|deliver|put|plac|set|drop|hand|hold|get(ting)?\b|got\b|follow|chas|look(ing|ed)?\ (for|around)|search|found
    |arriv|reach|leav|left|stop|halt|paus|brak|danc|jump|sit|stand|stood|wav|rais|lower|lift|open|clos|clean|tidy
    |patrol|charg|do(ing)?\ (it|that|so|this)|did\ (it|that)|done|on\ it|there\b|(in|at)\ the)(e?d|e|[bdgmnpt]?(ing|ed))?\b
  # Any other promise, but for one to talk
  - >-
    (?x) \bi('ll|\ will|\ shall|('m|\ am)\ going\ to)\b
    (?!(\ \w+ly|\ try\ to|\ be\ (happy|glad)\ to)*\ (tell|explain|say|answer|share|describe|admit|be\ honest|be\ here|need|never|not)\b)
  # Going to the kitchen. Stopped.
  - >-
    (?x) (^|[,:;—-]\ ?)(now\ |ok(ay)?\ )?(going|heading|coming|moving|walking|driving|navigating|turning|rotating|returning
    |bringing|fetching|getting|grabbing|picking|taking|carrying|delivering|placing|putting|following|searching|stopping
    |executing|stopped|arrived|moved|turned|delivered|picked|(all\ )?done)\b
    (\W*$|\ (to|toward\w*|the|a|an|your|you|it|up|back\w*|forward\w*|left|right|around|over|now|there|for|\d)\b)
  - >-
    (?x) \b(on\ (my|the|its)\ way|right\ away|will\ do|consider\ it\ done|be\ right\ (back|there|over)|here\ (you\ go|you\ are|it\ is)
    |here('s|\ is|\ are)\ your|(has|have)\ been\ (moved|delivered|placed|picked|brought)|(task|mission)\ (is\ )?(complete|accomplished))

# A bare yes waits for the next sentence, and is no reply by itself.
agreement: (?:(?:ok|okay|sure|sure thing|alright|all right|certainly|of course|no problem|got it|roger|understood|on it)\W*)+

# How a thought begins, in lower case. Some servers leave out its opening tag, so such an answer is spoken only once it is whole.
thought: (?:(?:okay|ok|alright|hmm+|well|so|first|right)\W+)*(?:let me|let's|i need to|i should|i'm (?:supposed|being|trying)|we need|the user)|(?:okay|alright|hmm+), |.*\b(?:the user|they(?:'re| are) asking)\b
