script: "[A-Za-z]"  # a sentence that matches is read with this language's grammar

digits: {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9}
# The other words that numerals are made of, and those that may stand only inside one.
numerals: [ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty, thirty,
  forty, fifty, sixty, seventy, eighty, ninety, hundred, thousand, million]
numeral_joints: [and, point]  # the last is the decimal point

# A name that is being taught, or is not known, holds none of these.
not_in_names: [the, an, to, from, and, or, then, if, when, not, dont, is, are, was, it, me, you, i, my, your, what,
  who, this, that, please, as, in, on, at, for, with, off, up, down, about, how, another, where]
signs: {"&": and}  # in a name, as they are spoken
said_in_names: {oh: "0", o: "0", "n": and, dash: "", hyphen: "", number: ""}  # and what is written
rooms: [room, kitchen, hall, hallway, corridor, office, study, lab, lobby, lounge, garage, ward]  # how their names end
proper_name: "[A-Z][a-z]+( [A-Z][a-z]+)?"  # tells "I'm Ann" from "I'm late"
speaker: [me, here, the user]  # what a model may write for the place `user`
plurals: [s, es]
possessives: [s]
own: ["my ", "our "]  # may begin a taught name, and is kept in it
article: "^a (?=[a-z]{2})"  # is left off a taught name; "A 1" and "A block" keep theirs
hesitations: [uh, uhh, um, umm, uhm, er, erm, ah]  # may stand inside a numeral
drawn_out: 'u+[hm]+|e+r+m*|[ae]+h+|h+m+|([a-z])\1\1+'  # a hesitation of any length: uhhh, nnn

# Inflected verbs, as {form: {pattern: [stems]}}. They are commands only where a phrase calls for that form.
forms:
  ing: {'(?<=\w\w)ing$': ["", e], '(\w)\1ing$': ['\1']}
  past:
    '(?<=\w\w)ed$': ["", e]
    '(\w)\1ed$': ['\1']
    ied$: [y]
    ^(gone|been|went)$: [go]
    ^got(ten)?$: [get]
    ^(taken|took)$: [take]
    ^brought$: [bring]
    ^found$: [find]
    ^came$: [come]

# From a question as it was reported to the question itself, as {pattern: replacement}, in this order.
questions:
  '^(?:whether|if) (?:he|she|they)(?: wants?| would like|''d like)': would you like
  '^(?:whether|if) (?:he|she|they)(?:''s|''ve) (had|\w+(?:ed|en))\b': 'have you \1'
  '^(why|where|when|how|what) (?:he|she|they)(?: has| have|''ve)\b': '\1 have you'
  '^(?:whether|if) (?:he|she|they)(?: is| are|''s|''re)\b': are you
  '^(?:whether|if) (?:he|she|they) (?:has|have) (\w+(?:ed|en)|had)\b': 'have you \1'
  '^(?:whether|if) (?:he|she|they) (?:has|have)\b': do you have
  '^(?:whether|if) (?:he|she|they) (can|could|will|would)\b': '\1 you'
  '^(?:whether|if) (?:he|she|they) (took|ate|slept|\w+ed)\b': 'is it true that you \1'
  '^(?:whether|if) (?:he|she|they) (\w+?)s?\b': 'do you \1'
  '^(?:whether|if) ': 'is it true that '
  '^(?:what (?:his|her|their) name is|(?:for )?(?:his|her|their) name)': what is your name
  '^((?:what|which|when|where|how)[\w ]*?) (?:he|she|they)(?: wants?| would like|''d like)': '\1 would you like'
  '^((?:what|who|where|how)[\w ]*?) (?:he|she|they)(?: is| are|''s|''re)\b': '\1 are you'
  '^((?:what|who|where|how)[\w ]*?) (?:he|she|they) (\w+?)s?\b': '\1 do you \2'
  '\b(?:his|their|her(?= \w))\b': your

# What the tags of objects are called.
tags:
  drink: [beverage, refreshment]
  food: [snack, fruit]
  medicine: [painkiller]
  toy: []
