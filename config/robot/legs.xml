<!-- The quadruped. sim_bridge/leg_kinematics.py holds the same lengths.
     The rear hips sit further in than the front ones, so that the knees behind them stay within the footprint. -->
<mujoco model="legs">
  <include file="world.xml"/>
  <default>
    <default class="legs">
      <joint armature="0.01" damping="0.1"/>
      <geom contype="0" conaffinity="7" group="2" rgba="0.2 0.26 0.32 1"/>
      <position kp="80" kv="2" forcerange="-30 30" inheritrange="1"/>
      <default class="roll"><joint axis="1 0 0" range="-0.8 0.8"/></default>
      <default class="hip"><joint axis="0 1 0" range="-0.8 2.4"/></default>
      <default class="knee"><joint axis="0 1 0" range="-2.7 -0.4"/></default>
      <default class="trim"><geom conaffinity="0" mass="0"/></default>
      <default class="motor"><geom type="cylinder" size="0.043 0.035" zaxis="0 1 0" conaffinity="0" mass="0.7"/></default>
      <default class="thigh"><geom type="capsule" size="0.022 0.09" mass="0.35" rgba="0.93 0.9 0.84 1"/></default>
      <default class="calf"><geom type="capsule" size="0.012 0.085" pos="0 0 -0.085" conaffinity="0" mass="0.12"/></default>
      <default class="foot"><geom size="0.02" pos="0 0 -0.18" mass="0.04" priority="1" friction="0.8" solref="0.01 1"/></default>
    </default>
  </default>

  <worldbody>
    <body name="base_link" pos="0 0 0.28" childclass="legs">
      <freejoint name="base_link"/>
      <geom name="torso" type="box" size="0.24 0.085 0.05" mass="7.5" rgba="0.96 0.72 0.12 1"/>
      <geom class="trim" type="box" size="0.2 0.07 0.004" pos="-0.01 0 0.052"/>
      <geom class="trim" type="box" size="0.012 0.065 0.028" pos="0.245 0 0"/>
      <geom class="trim" type="cylinder" size="0.035 0.02" pos="0 0 -0.07"/>
      <body name="front_left_thigh" pos="0.18 0.07 0">
        <joint name="front_left_roll" class="roll"/>
        <joint name="front_left_hip" class="hip" pos="0 0.08 0"/>
        <geom class="motor" pos="0 0.055 0"/>
        <geom class="thigh" pos="0 0.08 -0.09"/>
        <body name="front_left_calf" pos="0 0.08 -0.18">
          <joint name="front_left_knee" class="knee"/>
          <geom class="calf"/>
          <geom name="front_left_foot" class="foot"/>
        </body>
      </body>
      <body name="front_right_thigh" pos="0.18 -0.07 0">
        <joint name="front_right_roll" class="roll"/>
        <joint name="front_right_hip" class="hip" pos="0 -0.08 0"/>
        <geom class="motor" pos="0 -0.055 0"/>
        <geom class="thigh" pos="0 -0.08 -0.09"/>
        <body name="front_right_calf" pos="0 -0.08 -0.18">
          <joint name="front_right_knee" class="knee"/>
          <geom class="calf"/>
          <geom name="front_right_foot" class="foot"/>
        </body>
      </body>
      <body name="rear_left_thigh" pos="-0.155 0.07 0">
        <joint name="rear_left_roll" class="roll"/>
        <joint name="rear_left_hip" class="hip" pos="0 0.08 0"/>
        <geom class="motor" pos="0 0.055 0"/>
        <geom class="thigh" pos="0 0.08 -0.09"/>
        <body name="rear_left_calf" pos="0 0.08 -0.18">
          <joint name="rear_left_knee" class="knee"/>
          <geom class="calf"/>
          <geom name="rear_left_foot" class="foot"/>
        </body>
      </body>
      <body name="rear_right_thigh" pos="-0.155 -0.07 0">
        <joint name="rear_right_roll" class="roll"/>
        <joint name="rear_right_hip" class="hip" pos="0 -0.08 0"/>
        <geom class="motor" pos="0 -0.055 0"/>
        <geom class="thigh" pos="0 -0.08 -0.09"/>
        <body name="rear_right_calf" pos="0 -0.08 -0.18">
          <joint name="rear_right_knee" class="knee"/>
          <geom class="calf"/>
          <geom name="rear_right_foot" class="foot"/>
        </body>
      </body>
    </body>
  </worldbody>

  <actuator>
    <position name="front_left_roll" joint="front_left_roll" class="legs"/>
    <position name="front_left_hip" joint="front_left_hip" class="legs"/>
    <position name="front_left_knee" joint="front_left_knee" class="legs"/>
    <position name="front_right_roll" joint="front_right_roll" class="legs"/>
    <position name="front_right_hip" joint="front_right_hip" class="legs"/>
    <position name="front_right_knee" joint="front_right_knee" class="legs"/>
    <position name="rear_left_roll" joint="rear_left_roll" class="legs"/>
    <position name="rear_left_hip" joint="rear_left_hip" class="legs"/>
    <position name="rear_left_knee" joint="rear_left_knee" class="legs"/>
    <position name="rear_right_roll" joint="rear_right_roll" class="legs"/>
    <position name="rear_right_hip" joint="rear_right_hip" class="legs"/>
    <position name="rear_right_knee" joint="rear_right_knee" class="legs"/>
  </actuator>
</mujoco>
