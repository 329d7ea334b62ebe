# A run of text that only this language's voice can say. Any voice can spell a lone letter.
script: "[A-Za-z]{2,}(?:[ '_-][A-Za-z]+)*"
# What a listener says without taking the turn. The robot talks on after any string of these.
backchannels: [ok, okay, m, hm, uh, um, huh, oh, ah, aha, "yes", yeah, yep, yup, sure, alright, all right, i see, got it, good, great, cool, fine]
