<!-- A six-joint arm, its gripper and the head camera. The world's origin here is base_link, on either body. -->
<mujoco model="arm">
  <compiler angle="radian"/>
  <default>
    <default class="arm">
      <joint armature="0.02" damping="0.5"/>
      <geom contype="0" conaffinity="7" group="2" rgba="0.93 0.9 0.84 1"/>
      <position kp="400" kv="20" forcerange="-30 30" inheritrange="1"/>
      <default class="arm_trim">
        <geom conaffinity="0" mass="0" rgba="0.2 0.26 0.32 1"/>
      </default>
      <default class="wrist">
        <position kp="80" kv="2" forcerange="-8 8"/>
      </default>
      <default class="finger">
        <joint type="slide" range="0 0.055" armature="0.2" damping="20"/>
        <!-- Rubber pads as stiff as the time step allows: in softer ones an object creeps with each reach. -->
        <geom type="box" size="0.036 0.004 0.014" mass="0.03" priority="2" condim="4" friction="1.5 0.02"
              solref="0.004 1" solimp="0.95 0.99 0.001" rgba="0.2 0.26 0.32 1"/>
        <position kp="900" kv="10" forcerange="-35 35"/>
      </default>
    </default>
  </default>

  <worldbody>
    <body name="turret" pos="0.1 0 0.05" childclass="arm">
      <joint name="arm_yaw" axis="0 0 1" range="-2.6 2.6"/>
      <geom class="arm_trim" type="cylinder" size="0.05 0.03" pos="0 0 0.03" mass="0.45"/>
      <!-- The head rides on the turret, above every surface and out of the arm's plane. -->
      <geom class="arm_trim" type="capsule" size="0.011" fromto="0 0.04 0.04 0.09 0.11 0.12"/>
      <geom class="arm_trim" type="capsule" size="0.011" fromto="0.09 0.11 0.12 0.115 0.11 0.27"/>
      <frame pos="0.15 0.11 0.26" euler="0 0.61 0">
        <geom class="arm_trim" type="box" size="0.025 0.036 0.02" pos="-0.032 0 0" rgba="0.96 0.72 0.12 1"/>
        <geom class="arm_trim" type="sphere" size="0.012" pos="-0.013 0.017 0"/>
        <geom class="arm_trim" type="sphere" size="0.012" pos="-0.013 -0.017 0"/>
        <camera name="head" xyaxes="0 -1 0 0 0 1" fovy="80" resolution="480 360"/>
      </frame>
      <body name="upper_arm" pos="0 0 0.08">
        <joint name="arm_shoulder" axis="0 1 0" range="-1.3 1.9"/>
        <geom class="arm_trim" type="cylinder" size="0.036 0.036" zaxis="0 1 0"/>
        <geom name="upper_arm" type="capsule" size="0.022" fromto="0 0 0 0 0 0.38" mass="0.45"/>
        <body name="forearm" pos="0 0 0.38">
          <joint name="arm_elbow" axis="0 1 0" range="-1.45 1.3"/>
          <geom class="arm_trim" type="cylinder" size="0.03 0.03" zaxis="0 1 0"/>
          <geom name="forearm" type="capsule" size="0.018" fromto="0 0 0 0.38 0 0" mass="0.35"/>
          <body name="hand" pos="0.38 0 0">
            <joint name="arm_wrist_pitch" axis="0 1 0" range="-2 2.2"/>
            <joint name="arm_wrist_yaw" axis="0 0 1" range="-1.4 1.4"/>
            <joint name="arm_wrist_roll" axis="1 0 0" range="-3.2 3.2"/>
            <geom class="arm_trim" type="sphere" size="0.029"/>
            <geom class="arm_trim" type="cylinder" size="0.02" fromto="0 0 0 0.07 0 0" mass="0.1"/>
            <geom name="palm" type="box" size="0.012 0.062 0.02" pos="0.078 0 0" mass="0.12" rgba="0.96 0.72 0.12 1"/>
            <!-- Between the pads. x points along the fingers, which close along y and end 12 mm further on. -->
            <site name="grip" pos="0.15 0 0" size="0.005" group="4"/>
            <body name="finger_left" pos="0.126 0.004 0" childclass="finger">
              <joint name="finger_left" axis="0 1 0"/>
              <geom name="finger_left"/>
            </body>
            <body name="finger_right" pos="0.126 -0.004 0" childclass="finger">
              <joint name="finger_right" axis="0 -1 0"/>
              <geom name="finger_right"/>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>

  <actuator>
    <position name="arm_yaw" joint="arm_yaw" class="arm"/>
    <position name="arm_shoulder" joint="arm_shoulder" class="arm"/>
    <position name="arm_elbow" joint="arm_elbow" class="arm"/>
    <position name="arm_wrist_pitch" joint="arm_wrist_pitch" class="wrist"/>
    <position name="arm_wrist_yaw" joint="arm_wrist_yaw" class="wrist"/>
    <position name="arm_wrist_roll" joint="arm_wrist_roll" class="wrist"/>
    <position name="finger_left" joint="finger_left" class="finger"/>
    <position name="finger_right" joint="finger_right" class="finger"/>
  </actuator>

  <keyframe>
    <!-- Inside the footprint with the gripper pointing down, so that what it carries stays upright.
         The pads face fore and aft: in a turn, MuJoCo's friction would let an object creep outward along them. -->
    <key name="stowed" qpos="0 -0.8 0.7 1.671 0 1.571 0 0"/>
  </keyframe>
</mujoco>
