# en/replies/notices.yaml explains this file.
notice_node_died: 节点 {node} 意外退出，正在重启。
notice_node_froze: 节点 {node} 没有响应，正在重启。
notice_node_failed: 节点 {node} 无法运行，错误信息在 car1 的终端里。

notice_no_camera_images: 没有摄像头图像，改用几何方法识别物体。
notice_battery_empty: 电量耗尽，机器人动不了了。重启 car1 就会恢复满电。
notice_gait_replaced: 步态策略再次出错，已改用手写的小跑步态。

notice_cannot_hear: 机器人现在听不见。
notice_one_speech_model: 语音识别只用第一个模型继续工作。
notice_bad_sound: 有一段声音无法使用。
notice_not_recognised: 有一句话没能识别。
notice_voiceprint_fault: 机器人无法辨认或保存声纹。
notice_no_portaudio: 没有麦克风：缺少 PortAudio（sudo apt install libportaudio2）。
notice_no_microphone: 机器人的电脑上没有可用的麦克风。
notice_microphone_silent: 机器人的麦克风没有声音。是不是静音了？
notice_microphone_works: 机器人的麦克风恢复正常了。

notice_no_loudspeaker: 机器人的扬声器不能用。
notice_voice_silent: 语音 {voice} 不可用，回复只以文字显示。
notice_cannot_draw: 网页画不出这张地图。
