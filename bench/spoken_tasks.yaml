# Model-written sentences for bench.spoken_tasks. {source} is the place on whose surface the object really lies.
en:
  "yes": Yes, please.
  fetch:
    - Bring me the {object}.
    - Please fetch me the {object}.
    - Could you get me the {object}?
    - Pick up the {object} and bring it to me.
    - Bring me the {object} from the {source}.
    - Go to the {source} and bring me the {object}.
  deliver:
    - Take the {object} to the {place}.
    - Please carry the {object} to the {place}.
    - Could you move the {object} to the {place}?
    - Pick up the {object} and take it to the {place}.
    - Bring the {object} to the {place}, please.
    - Take the {object} from the {source} to the {place}.
  objects: {red_box: red box, cup: cup, apple: apple, green_cube: green cube, water: bottle of water, remote: remote,
            blue_box: blue box, medicine: medicine, red_ball: red ball}
  places: {kitchen: kitchen, living_room: living room, bedroom: bedroom, study: study, bathroom: bathroom,
           entrance: entrance, table: table, sofa: sofa, desk: desk, nightstand: nightstand, charger: charger,
           start: starting point}
zh:
  "yes": 是的。
  fetch:
    - 把{object}拿给我。
    - 请帮我把{object}拿过来。
    - 去把{object}拿来。
    - 去{source}把{object}拿过来。
  deliver:
    - 把{object}送到{place}。
    - 请把{object}拿到{place}去。
    - 拿起{object}，然后送到{place}。
    - 把{object}从{source}拿到{place}。
  objects: {red_box: 红色的盒子, cup: 杯子, apple: 苹果, green_cube: 绿色方块, water: 水, remote: 遥控器,
            blue_box: 蓝色的盒子, medicine: 药, red_ball: 红球}
  places: {kitchen: 厨房, living_room: 客厅, bedroom: 卧室, study: 书房, bathroom: 卫生间, entrance: 门口, table: 桌子,
           sofa: 沙发, desk: 书桌, nightstand: 床头柜, charger: 充电桩, start: 起点}
