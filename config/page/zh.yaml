# en.yaml explains this file.
language: 中文

view: 机器人和它的家
camera: 摄像头
follow: 跟随
reset_view: 重置视角
hint: 点地面可以前往或命名，拖动可以旋转
crowded: 有 {} 个名字放不下，点圆点或放大可以看到。
camera_view: 摄像头的画面
awaiting_picture: 正在等待摄像头…
no_picture: 没有收到摄像头的画面。
no_webgl: 这个浏览器没有 WebGL 2，画不出机器人。其他功能不受影响。

spot: 这个位置
go_here: 去这里
place_name: 给这里起个名字
remember: 记住
off_the_map: 那里在地图外面。
title_go: 去地图上点的位置
title_name: 给地图上点的位置起名
title_visit: 去列表里的地点

tab_log: 对话
tab_examples: 例子
tab_lists: 已保存
welcome: 告诉机器人做什么
try: 打字、按住说话，或者试试下面这些。
sentence: 输入指令
send: 发送
alarm: 有人求救。点一下可以收起。

list_schedules: 定时任务
list_keep_out: 规则
list_routines: 例程
list_places: 地点
no_schedules: 还没有。试试“每天早上八点提醒我吃药”。
no_keep_out: 还没有。说“以后别去”，再加一个地点。
no_routines: 还没有。试试“以后我说跳舞就是左转然后右转”。
no_places: 还没有。点地面就可以起名字。
lists_unreadable: 保存这些内容的文件无法读取
lists_elsewhere: 这些内容保存在运行对话节点的电脑上，请打开那里的网页。
visit: 前往
run: 执行
delete: 删除
really_delete: 确认删除
not_deleted: 没能删除。

connecting: 正在连接…
online: 已连接
offline: 未连接
link_offline: 连接已断开，画面不是最新的。正在重试…
link_full: 打开的网页太多了。关掉一个，本页就会连上。
link_expired: 这个链接已失效，或者不是 car1 的链接。请打开 car1 最近一次启动时显示的链接。
not_sent: 连接已断开，没有发送。
no_answer: 机器人没有回应。如果它还没开始执行这条指令，以后也不会执行。
lapsed: 这条指令到得太晚，已作废。
not_ready: 机器人还没准备好，没有发送。请稍后再试。
offer_lapsed: 这个提议已经过期。
bad_request: 网页发出的请求无法读取，请刷新网页。

stop: 停止
stop_sending: 正在发送停止指令…
stop_received: ✓ 机器人已收到停止指令。
stop_late: 停止指令现在送到了，但有延迟。
stop_lost: 无法确认停止指令已送达，机器人可能还在动。请到机器人那里让它停下。
stop_unconfirmed: 机器人的安全闸没有确认停止。请使用机器人自己的急停。

hold: 按住说话
listen: 免提
voice: 朗读
talk_opening: 请稍等，麦克风还没打开…
talk_loading: 正在加载语音模型…第一次需要下载，可能要几分钟。
talk_held: 正在听。请说话，说完松开。
talk_asleep: 正在听。请先说“{}”。
talk_stop_only: 现在只听“停”。要下指令，请按住说话。
talk_awake: 正在听。现在不用说唤醒词。
talk_thinking: 正在思考…
talk_failed: 语音模型没能加载，机器人听不见。请打字。
talk_absent: 语音部分没有运行，机器人听不见。请打字。
no_voice: 语音部分没有运行，机器人不能说话。
hold_longer: 没有听到。请按住按钮，变绿以后再说。
not_listening: 连接已断开，机器人听不到本页的声音。
microphone_ended: 麦克风被拔掉或关闭了，本页已停止收音。
no_microphone: 打不开麦克风。请在浏览器的设置里允许本页使用它。
needs_https: 浏览器只允许 localhost 和 HTTPS 使用麦克风。请用 --page-cert 启动 car1。

ready_intents: 程序发来的计划
details: 详情
"yes": 是的
"no": 不用了
picture: 摄像头拍到的画面
thinking: 正在思考…
withdrawn: 没有执行，因为先收到了停止或新的指令。
lost: 已中断。还没做完，car1 或它的对话节点就退出了。
seconds: "{} 秒"
milliseconds: "{} 毫秒"
in_all: 共 {}
accepted_in: 受理 {}

source_typed: 键盘
source_voice: 语音
source_page: 网页
source_button: 按钮
source_schedule: 定时
source_go_on: 机器人自己
source_mcp: MCP
source_client: 脚本
made_by_grammar: 语法
made_by_model: 模型
made_by_routine: 例程
made_by_client: 直接给出
verdict_control: 校验：通过
verdict_query: 校验：只读
verdict_clarify: 校验：追问或拒绝
verdict_chat: 不是指令
status_succeeded: 完成
status_scheduled: 已安排
status_interrupted: 已中断
status_unknown: 连接断开，情况不明
status_skipped: 已跳过
status_canceled: 已取消
status_aborted: 未完成
status_rejected: 被拒绝
reason_stopped: 收到停止
reason_earlier_step_failed: 前面的步骤失败了
feedback_distance_remaining_m: 还有 {} 米
feedback_distance_remaining: 还有 {} 米
feedback_time_remaining_s: "{} 秒"
hearing_idle: 等待声音
hearing_loading: 正在加载语音模型…
hearing_asleep: 等待唤醒词
hearing_awake: 正在听
hearing_thinking: 正在思考…
hearing_failed: 语音识别出错了

# States that have no words here are shown as the action server gives them.
state_arriving: 即将到达
state_blocked: 被挡住
state_braking: 刹车
state_done: 完成
state_following: 追赶
state_gripping: 夹紧
state_looking: 观察
state_lowering: 放低
state_moving: 移动
state_reaching: 伸臂
state_recovering: 脱困
state_releasing: 松开
state_searching: 寻找
state_stowing: 收臂
state_turning: 转向
state_waiting: 等待
state_walking: 行走

page_is_at: 网页地址 {}
prompt_welcome: 准备好了。用中文或英文输入指令；输入“帮助”看例子。
prompt_help_word: 帮助
prompt_hint: Ctrl-C 停止 · Tab 补全 · 帮助
prompt_keys: Tab 补全名字。↑ 调出历史。只按回车：开始或结束说话。Ctrl-C 停止，再按一次退出。
prompt_stopped: 已停止。再按一次 Ctrl-C 退出。
prompt_talking: 请说话，说完按回车。
prompt_talked: 按键说话已结束。
