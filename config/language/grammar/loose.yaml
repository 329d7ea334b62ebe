# A sentence that cannot be read word for word is read once more, with these rules, and words may then be passed over.
# What comes of it is only ever offered. car1_llm/language/passing.py says what each word costs.

loose_sentence: "{loose_first:step} <loose_later*> [,] <end>"
loose_later: "{loose_next:step}"
loose_first: "[,] <spoken_opening*> [<joiner> [,] <spoken_opening*>] (<loose_clause> | <loose_aside>)"
loose_next: >-
  (<run_on> | , {link=pause} | [,] <joiner> [,]) <loose_clause> | (, {link=pause} | [,] <joiner> [,]) <loose_aside>
  | [,] (<repair> {link=repair} | (<and> {link=and} | <then> {link=then}) {cost=4}) [,] <part>
loose_clause: >-
  {cost=1} (<lead_or_negation*> <request_start> (<request> | <guessed_request> | <subordinate> | <negation> <ruled_out> {act=fragment}) <tail*>
  | <restriction>)
loose_aside: "{cost=2} (<whereabouts> {act=mention} | <i_am_at> {places:place} {act=whereabouts})"

# A sentence with neither of these is not read again.
anchor: "<place_name> | <object_name> | <routine_name> | <distance> | <angle>"
bare_request: "<lead*> <request>"

preamble: "[,] <spoken_opening*> [<joiner> [,] <spoken_opening*>] <lead*> <spoken_filler*>"
spoken_filler: "<filler> [,]"
follows_on: "[,] <spoken_opening*> (<then> | <and>)"
clause_joint: ", | <and> | <then> | <because>"
polite_words: "<opening> | <then> | <filler> | <not_veto>"
measure: "<distance> | <angle> | <direction>"
