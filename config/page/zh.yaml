# en.yaml explains this file.
language: 中文

view: 机器人和它的家
follow: 跟随
hint: 点地面可以前往或命名，拖动可以旋转
go_here: 去这里
place_name: 给这里起个名字
remember: 记住
welcome: 告诉机器人做什么
try: 打字、按住说话，或者试试下面这些。
sentence: 输入指令
send: 发送
hold: 按住说话
listen: 免提
voice: 朗读
stop: 停止
agenda: 定时任务和规则
cancel: 取消
cancel_schedule: 取消第{}个定时任务
cancel_rule: 以后可以进{}了
picture: 摄像头拍到的画面
online: 已连接
offline: 连接断开，正在重试
not_sent: 连接已断开，没有发送。
no_microphone: 打不开麦克风。请在浏览器的设置里允许本页使用它。
needs_https: 浏览器只允许 localhost 和 HTTPS 使用麦克风。请用 --page-cert 启动 car1。
no_webgl: 这个浏览器没有 WebGL 2，画不出机器人。其他功能不受影响。

ready_intents: 直接发来的意图
thinking: 正在问模型…
in_all: 共
accepted_in: 受理

source_typed: 键盘
source_voice: 语音
source_page: 网页
source_schedule: 定时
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
status_succeeded: ✓ 成功
status_skipped: 已跳过
status_canceled: 已取消
status_aborted: 已中止
status_rejected: 被拒绝
reason_stopped: 收到停止
reason_earlier_step_failed: 前面的步骤失败了
feedback_distance_remaining_m: 还有 {} 米
feedback_time_remaining_s: "{} 秒"
hearing_idle: 等待声音
hearing_loading: 正在加载语音模型…
hearing_asleep: 等待唤醒词
hearing_awake: 正在听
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

prompt_welcome: 准备好了。用中文或英文输入指令；输入“帮助”看例子。
prompt_help_word: 帮助
prompt_hint: Ctrl-C 停止 · Tab 补全 · 帮助
prompt_keys: Tab 补全名字。↑ 调出历史。只按回车：开始或结束说话。Ctrl-C 停止，再按一次退出。
prompt_stopped: 已停止。再按一次 Ctrl-C 退出。
prompt_talking: 请说话，说完按回车。
prompt_talked: 按键说话已结束。
