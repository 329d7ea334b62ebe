ok: 好的，{plan}。
ok_queued: 好的，做完之后{plan}。
confirm: 要我{plan}吗？
doubt: 我不确定有没有听清。
doubt_beginning: 我没听到开头。
unknown_words: 我不认识{words}。
words_left_out: 我没听懂{words}，会略过。
looks_unknown: 我不知道{place}是什么样子的。
taken_to_mean: 我猜“{words}”是指{name}。
two_readings: 这句话有两种理解。
not_by_landmark: 到了{place}，我选不了具体的位置。
only_beside: 我不会把一个东西放进或放上另一个东西。
not_beside: 我看不到{object}，选不了具体的位置。
declined: 好的，不做了。
will_not: 我现在没在做这件事，所以什么都没变。
not_stopping: 我没有停下任何事。
stopping: 好的，停下。
noted: 我听到了，但这件事我做不了，也记不住。
lowered: "{asked}超过了上限，已降到{limit}。"
members: 也就是{names}。
passed_over: 直着走的时候，我没法照着{place}走。
still_doing: 我还在做这件事：{plan}。
overtaken: 你说话的时候我收到了停止指令，请再说一遍。
usual_speed: 这个动作只能用平常的速度。

broke_off: 这句话好像没说完，或者我没听懂。要我做什么？
what_about: 要我做什么呢？
no_command: 我没听到会做的指令。可以问我“你能做什么”。
not_understood: 我没有完全听懂，所以没有开始。能换个说法吗？
partly_understood: 我没听懂“{rest}”，所以整句都没有执行。
too_long: 太长了，一次最多{limit}个字。
one_thing_at_a_time: 请把指令和别的事分开说。

ask_location: 去哪里？
ask_circle_location: 绕着什么走？
ask_to: 到哪里？
ask_origin: 我没动过它，不知道该放回哪里。放到哪里？
ask_x: 坐标的 x 和 y 是多少？
ask_y: 坐标的 x 和 y 是多少？
ask_object: 哪个东西？
ask_direction: 向前、向后、向左还是向右？
ask_turn_side: 向左还是向右？
ask_angle_deg: 转多少度？
ask_side: 左边、右边还是前面？
ask_duration_s: 多长时间？
ask_any_place: 哪个地方？
ask_any_object: 哪个东西？
ask_any_color: 什么颜色？
ask_any_number: "{name} 是多少？"
ask_any_text: "{name} 是什么？"
ask_any_choice: "{name} 选哪个：{choices}？"
which: 哪个{object}：{options}？
which_other: 那要哪个{object}？请告诉我颜色或者位置。
whose: 谁的{object}？请告诉我你的名字，或者它的颜色。
belongs_to: 我知道的那个{object}是{person}的。
where_user: 我不知道你在哪里。请说一个地点，或者让我到你那里后说“记住我的位置”。
where_place: 我不知道{place}在哪里。请换一个地点，或者带我过去后说“记住这里是{place}”。

not_intents: '需要一个意图列表，例如 [{{"intent": "turn", "slots": {{"angle_deg": 90}}}}]。'
too_many_steps: 一次只能做 1 到 {limit} 步。
unknown_skill: 这台机器人不会{name}：它没有“{key}”这项技能。
unknown_slot: "{skill} 没有参数 {name}。它的参数有：{known}。"
unknown_place: 我不知道“{name}”在哪里。我知道的地方有{known}。
no_places: 我不知道“{name}”在哪里，也还不知道别的地方。
unknown_object: 我不认识“{name}”。我认识的东西有{known}。
not_within: 据我所知，{place}不在{room}。你指的是哪里？
either_or: "{one} 和 {other} 只能给一个。"
bad_value: "{name} 必须是数字或简短的文字，不能是这样的 {value}。"
bad_choice: "{name} 不能是“{value}”，可以是：{known}。"
bad_number: "{name} 必须是有限的数字。"
bad_condition: 我判断不了这个条件。
bad_group: "{name} 这一组的写法不对。docs/plans.md 说明了每一种。"
too_much: "{asked}太多了，最多{limit}。"
too_little: "{asked}太少了，至少要{limit}。"
no_sideways: 这台机器人不能横着走，可以先转弯再前进。
which_home: 你是指“回起点”、“去充电”，还是“收回机械臂”？
nothing_to_repeat: 还没有可以重复的动作。
one_at_a_time: 请一个一个地说要哪些东西。
count_differs: 这样的{object}我知道{count}个。你要哪个？
nothing_for_need: 我不知道这里有什么合适的东西。

dropped: 计划漏掉了话里的“{name}”。
invented: 计划里的“{name}”是话里没有的。
veto_negated: 听起来是不让我做，所以我不动。
veto_past: 听起来是已经发生的事，所以我不动。
veto_reported: 听起来是在转述别人的话，所以我不动。
veto_not_now: 听起来不是要我现在做的事，所以我不动。
veto_question: 听起来是个问题，所以我不动。

fallen: 我摔倒了，请先说“站起来”。
gripper_full: 我一次只能拿一样东西，手里还会有{object}。
gripper_empty: 我手里没有东西。
gripper_unknown: 我不知道夹爪里有没有东西。
not_holding: 我没有拿着{object}。
absent: 我不知道这里有{object}。
missing: 上次我没找到{object}，请先让我找一找。
out_of_reach: 我够不到{object}。
elsewhere: 我上次看到{object}是在{place}，不在{said}。
cannot_see: 这台机器人看不到东西，请说出是哪一个。
empty_set: 我不知道有这样的东西，所以没法{step}。
beside_itself: 东西不能放在它自己旁边。
needs_entering: 不进{place}就做不到这件事。
cannot_keep_out: 我没法保证不进{place}，所以没有开始。
keeps_out_of_square: 地图上没有那里的边界，所以我只能避开它周围{side}米见方的范围。
cannot_restrict: 路线是我自己选的，我没法保证这一点，所以没有开始。
no_path: 我找不到去{place}的路。
battery_low: 电量只有{percent}%，不够做这件事。请说“去充电”。
cannot_carry: 这台机器人“{skill}”的接口无法指定{values}，做的可能和你说的不一样。

greet: 你好！要我做什么？
thanks: 不客气。
hello_name: 你好，{name}。
your_name: 你叫{name}。
no_name: 你还没告诉我你的名字。
cleared: 刚才的对话我已经忘掉了。
doing: 我正在做：{plan}。
idle: 现在没有任务。
holding: 我拿着{object}。
abilities: 我会{skills}。可以说{examples}。
place_at: "{place}在地图上的 {point}。"
place_in_room: "{place}在{room}，地图上的 {point}。"
places: 我知道的地方有{known}。

taught_places: 你教过的地点：{known}。
taught_routines: 你教过的流程：{known}。
nothing_taught: 你还没教过我地点或流程。
learned_place: 好的，这里是{name}。
moved_place: 好的，以后{name}就在这里。
moved_user: 好的，我会到{place}找你。
learned_user: 好的，以后我到这里找你。
learned_routine: 好的，你说“{name}”，我就{plan}。
nothing_to_remember: 我刚才没有猜过可以记住的做法。要教我，可以说“当我说……，你就……”。
learned_owner: 好的，{object}是{person}的。
forgotten: 已经忘掉{name}了。
not_taught: 我只能忘掉教过的东西，{name}不是教的。
not_saved: 没能保存：{cause}
no_pose: 我不知道自己在哪里，所以记不住这个地方。
bad_name: 名字里要有文字或数字，最多{limit}个字。
name_taken: “{name}”已经有别的意思了，请换个名字。
routine_unclear: 我不确定这个流程要做什么，请再说一遍。
name_for_voice: 请连名字一起说，比如“记住我的声音，我是小明”。
whose_voice: 我没认出你的声音。请说要忘掉谁的，比如“忘掉小明的声音”。
own_needs_name: 请先告诉我你的名字，比如“我叫小明”。
own_needs_color: 请连颜色一起说，比如“蓝色的盒子是我的”。
