# What the executive says of a plan's outcome.
done: 完成了。
arrived: 我到了。
remark_nearby: 那里站不下，我停在了最近的位置。
remark_short: "没能完全到达，我停在了离那里{distance_m:.1f}米的地方。"
requested: 机器人已接受请求。
resuming: 好的，继续{plan}。
endless_limit: 已经{minutes}分钟了，这是上限，我停下了。
speed_set: 好的，速度调到{speed}。
speed_next: 我现在没有在动。一分钟内开始的任务，我会用{speed}的速度。
speed_no_slower: "{speed}已经是最慢的了。"
speed_no_faster: "{speed}已经是最快的了。"
not_needed: 条件不满足，不用做了。
failed: "没能{step}：{why}。"
cannot_recall: "“{step}”的请求已经发出，无法撤回。如果它还在动，请用机器人自己的急停。"

# By the source of a stop that the user may not know of.
halted_by_reflex: 我听到了停。说继续，我就接着做。
halted_by_heartbeat: 和机身的连接断了，我停下了。
halted_by_skills: 运动控制没有响应，我停下了。
halted_by_voice: 语音功能出了故障，我停下了。
halted_by_odometry: 传感器没有数据，我停下了。
halted_by_gate: 安全门控重启了，我停下了。
halted_by_other_driver: 有别的程序在控制机器人，我让开了。

# By the gate's warning after a stop.
warning_not_halted: 我没有看到机器人停下。请按急停！
warning_still_driven: 还有别的程序在让机器人动。我会一直刹车，直到它停止。

# By a result's reason.
reason_aborted: 机器人放弃了
reason_already_holding: 我手里已经有东西了
reason_base_busy: 有别的程序在控制机器人
reason_blocked: 路被挡住了
reason_canceled: 被取消了
reason_cannot_see: 我看不到东西
reason_cannot_tell: 我无法判断条件是否成立
reason_dropped: 东西掉了
reason_failed: 机器人报告失败
reason_fallen: 我摔倒了，请说复位
reason_far_short: 导航结束了，但离那里还很远
reason_fixed_speed: 现在的动作只有一种速度
reason_goal_occupied: 那个位置被占了
reason_goal_off_map: 那个位置在地图之外
reason_grasp_failed: 我抓不住它
reason_internal_error: 我的程序出错了
reason_invalid_goal: 请求超出了范围
reason_kept_out: 再走就到不让去的地方了
reason_nav2_setup: 导航的配置有误
reason_no_free_spot: 没有地方放
reason_no_gate: 安全门控没有运行
reason_no_odometry: 传感器没有数据
reason_no_path: 没有路可以过去
reason_no_sideways: 我不能横着走
reason_no_way_round: 周围太窄，绕不过去
reason_not_found: 找过了，没有找到
reason_not_holding: 我手里没有东西
reason_not_localised: 我不知道自己在地图上的位置
reason_nothing_to_resume: 一分钟内没有被停下的任务
reason_obstacle: 有障碍物，我在它前面停下了
reason_out_of_reach: 我够不着
reason_preempted: 被另一条指令接管了
reason_queue_full: 排队的指令太多了
reason_rejected: 机器人拒绝了
reason_server_silent: 机器人没有及时响应，我停下了
reason_start_occupied: 地图上我所在的位置有障碍物
reason_start_off_map: 我在地图之外
reason_still_busy: 上一个请求还在执行，不能打断
reason_stuck: 我卡住了
reason_taken_over: 别的程序让机器人去了别处
reason_timeout: 超时了
reason_unavailable: 这个技能的服务没有运行，现在不可用
reason_unknown_object: 我不知道这里有这样东西
reason_unknown_place: 我不知道那是哪里
