# Where users' own readings and units join a sentence. <reading_test> is made from the skills file.
test: <reading_test>
subordinate: <when_reading>
fragment: "{percentage}"
