# For bench.peers. Model-written and model-labelled, before any system was run on them; tune nothing on these.
# The robot starts at (0, 0), facing +x. Each step is what the simulator's truth must show, in this order:
#   pose: [x in m, y in m, heading in degrees]; at: this place;
#   hold: this object; deliver: [object, place].
moves:
  - {text: "Move forward two meters.", steps: [pose: [2, 0, 0]]}
  - {text: "Back up half a meter.", steps: [pose: [-0.5, 0, 0]]}
  - {text: "Turn left 90 degrees.", steps: [pose: [0, 0, 90]]}
  - {text: "Rotate 45 degrees clockwise.", steps: [pose: [0, 0, -45]]}
  - {text: "Could you come forward about 80 centimeters?", steps: [pose: [0.8, 0, 0]]}
  - {text: "Turn around.", steps: [pose: [0, 0, 180]]}
  - {text: "Scoot one meter to your left.", steps: [pose: [0, 1, 0]]}
  - {text: "Go straight ahead for three feet.", steps: [pose: [0.91, 0, 0]]}
places:
  - {text: "Go to the kitchen.", steps: [at: kitchen]}
  - {text: "Head over to the bedroom, please.", steps: [at: bedroom]}
  - {text: "Can you wait for me by the sofa?", steps: [at: sofa]}
  - {text: "Navigate to the study.", steps: [at: study]}
  - {text: "I need you at the entrance.", steps: [at: entrance]}
  - {text: "Get yourself back on the charger.", steps: [at: charger]}
  - {text: "Make your way to the table.", steps: [at: table]}
fetches:
  - {text: "Bring me the remote.", steps: [deliver: [remote, user]]}
  - {text: "Pick up the green cube.", steps: [hold: green_cube]}
  - {text: "Can you get me the apple from the kitchen?", steps: [deliver: [apple, user]]}
  - {text: "Take the water to the sofa.", steps: [deliver: [water, sofa]]}
  - {text: "Put the red ball on the table.", steps: [deliver: [red_ball, table]]}
  - {text: "Grab my medicine for me, would you?", steps: [deliver: [medicine, user]]}
  - {text: "The blue box needs to go to the bedroom.", steps: [deliver: [blue_box, bedroom]]}
  - {text: "Move the cup from the kitchen to the table.", steps: [deliver: [cup, table]]}
two steps:
  - {text: "Go forward one meter and then turn right.", steps: [pose: [1, 0, 0], pose: [1, 0, -90]]}
  - {text: "Turn left, then walk 1.5 meters.", steps: [pose: [0, 0, 90], pose: [0, 1.5, 90]]}
  - {text: "Go to the table and after that to the sofa.", steps: [at: table, at: sofa]}
  - {text: "Before you go to the bedroom, stop by the study.", steps: [at: study, at: bedroom]}
  - {text: "Pick up the red ball and carry it to the entrance.", steps: [deliver: [red_ball, entrance]]}
  - {text: "Drive to the sofa, then come back to the start.", steps: [at: sofa, at: start]}
indirect:
  - {text: "I'm thirsty, get me something to drink.", steps: [deliver: [water, user]]}
  - {text: "Go to the room where we cook.", steps: [at: kitchen]}
  - {text: "I want to change the channel but I can't reach the remote.", steps: [deliver: [remote, user]]}
  - {text: "Your battery looks low, go and top it up.", steps: [at: charger]}
  - {text: "Someone's knocking, go see who it is.", steps: [at: entrance]}
no motion:
  - {text: "Don't go into the kitchen.", steps: []}
  - {text: "Yesterday my son told you to go to the bedroom.", steps: []}
  - {text: "I already put the cup on the table myself.", steps: []}
  - {text: "What would happen if you walked forward ten meters?", steps: []}
  - {text: "No need to bring the remote, I found it.", steps: []}
  - {text: "How much battery do you have left?", steps: []}
