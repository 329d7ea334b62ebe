# What `car1 demo` records. Steps are as in `car1 do`; a scenario is as in its --scenario.
L1: {steps: [向前走两步然后停下]}
L2: {steps: [向前走 1 米]}
L3: {steps: [前进 1 米，然后右转 90 度]}
L4: {steps: ["走到坐标 (2, 1) 附近"]}
L5: {steps: [以 3 米/秒的速度飞奔向前]}
fetch: {steps: [去厨房把红色的盒子拿过来]}
change_of_mind: {steps: [去门口等我, "+5", 算了，回来]}
chase: {steps: [追那个红球], scenario: ball}
patrol: {steps: ["go to every room and see if there is a box, then come back and tell me"]}
ask_and_fetch: {steps: [问爷爷要苹果还是遥控器，他要什么就给他拿什么, 苹果], scenario: family}
