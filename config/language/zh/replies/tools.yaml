# Answers of the read-only skills.
tool_unknown: "{name} 被声明为只读技能，但我没有这个工具。"
tool_pose: 我在坐标 ({x}, {y})，朝向 {heading} 度。
tool_pose_near: 我在{place}附近，坐标 ({x}, {y})，朝向 {heading} 度。
tool_no_pose: 我不知道自己在哪里，机器人还没有上报位置。
tool_battery: 电量还有 {percent}%。
tool_battery_volts: "电池电压是{volts:.1f}伏。这台机器人不报告电量百分比。"
tool_no_battery: 这台机器人不上报电量。
tool_weekdays: 星期一 星期二 星期三 星期四 星期五 星期六 星期日
tool_months: 1月 2月 3月 4月 5月 6月 7月 8月 9月 10月 11月 12月
tool_time: 现在是{year}年{month}{day}日，{weekday}，{hour}点{minute:02}分。
tool_system: 我运行在 {machine} 架构的 {system} 上，有 {cores} 个核心和 {memory_gb:.1f} GB 内存。
tool_result: 等于 {result}。
tool_not_arithmetic: 我只会算简短的算式：加减乘除、取余、乘方、括号和开平方。
tool_undefined: 这个算式没有结果，它除以了零，或者对负数开方。
tool_too_large: 这个数太大了，我最多算到 {digits} 位。
tool_no_objects: 这台机器人不上报物品。
tool_not_seen: 我没有见过{thing}。
tool_held: "{thing}在我手里。"
tool_missing: "{thing}不在我上次看到的地方了。"
tool_with_user: "{thing}在你的托盘上。"
tool_on_surface: "{thing}在{place}上。"
tool_in_room: "{thing}在{place}。"
tool_on_floor: "{thing}在{place}的地上。"
tool_at_point: "{thing}在坐标 ({x}, {y})。"
tool_more: 另外还有 {count} 个。
tool_between_sentences: ""

# In place of a sentence in which a model claims a motion.
tool_not_moving: 我没有把这句话当作指令。
