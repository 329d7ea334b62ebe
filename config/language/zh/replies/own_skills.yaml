# How the robot speaks of users' own skills and readings.
unit_percent: "{n}%"
unit_celsius: "{n}度"
unit_fahrenheit: "{n}华氏度"
unit_rad/s: 每秒{n}弧度
own_unit: "{n}{unit}"
own_pronouns: 你的=我的
sent: 已发出。
do_reading: 查看{name}
do_walk_at_velocity: "以向前{vx}、向左{vy}、转向{wz}的速度移动{duration_s}"
skill_walk_at_velocity: 按给定速度移动

# What usual choices, states and readings are called.
choice_on: 开
choice_off: 关
choice_open: 打开
choice_close: 关上
choice_closed: 关着
choice_low: 低
choice_medium: 中
choice_high: 高
choice_up: 上
choice_down: 下
choice_slow: 慢
choice_fast: 快
choice_temperature: 温度
choice_humidity: 湿度
choice_brightness: 亮度
choice_pressure: 气压
choice_voltage: 电压
choice_door: 门

reading_above: "{name}高于{value}"
reading_below: "{name}低于{value}"
reading_at_least: "{name}不低于{value}"
reading_at_most: "{name}不高于{value}"
reading_equal: "{name}是{value}"
reading_unequal: "{name}不是{value}"
when_reading: 以后{test}就
reading_answer: "{name}是{value}。"
reading_sentence: "{text}。"
reading_stale: 这是{age}前的读数。
reading_true: 开
reading_false: 关
reading_unknown: "我没有叫{name}的读数。可以判断的有：{known}。"
no_readings: 我没有可以用来判断的读数。
empty_messages: 成功 完成 好的  # a service's message that is not worth saying

reason_no_reading: 传感器还没有发来读数
reason_no_value: 回答里没有我能用的数值
reason_stale_reading: 最新的读数太旧，不能作为依据
reason_not_resumable: 这个技能不能从中途接着做，请重新下令
reason_function_hung: 它的程序没有按时回应
reason_function_died: 它的程序没有给出结果就结束了
reason_function_too_much: 它的程序返回了超过 64 kB 的内容
function_moves: "{name} 会让机器人动起来，而 {caller} 声明了不动用身体"
function_stores: 技能不能停止、继续、定时或保存任何东西
function_too_deep: 技能互相调用超过了 {limit} 层
