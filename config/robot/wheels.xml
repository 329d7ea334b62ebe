<!-- The car: two driven wheels on springs, which keep their grip over a sill, and a free omni wheel at each corner. -->
<mujoco model="wheels">
  <include file="world.xml"/>
  <default>
    <default class="wheels">
      <geom contype="0" conaffinity="7" group="2" rgba="0.2 0.26 0.32 1"/>
      <velocity kv="6" forcerange="-6 6"/>
      <default class="trim"><geom conaffinity="0" mass="0"/></default>
      <default class="spring">
        <joint type="slide" axis="0 0 1" stiffness="900" springref="-0.06" damping="60" range="-0.03 0.03"/>
      </default>
      <default class="tyre">
        <geom type="ellipsoid" size="0.09 0.03 0.09" mass="0.6" priority="1" friction="1.2" solref="0.01 1"/>
      </default>
      <!-- An omni wheel rolls freely every way, which a frictionless ball stands for. -->
      <default class="caster"><geom size="0.06" mass="0.2" priority="1" condim="1" solref="0.01 1"/></default>
      <default class="omni_wheel">
        <geom type="cylinder" size="0.035 0.055" zaxis="0 1 0" conaffinity="0" mass="0" rgba="0.93 0.9 0.84 1"/>
      </default>
    </default>
  </default>

  <worldbody>
    <body name="base_link" pos="0 0 0.27" childclass="wheels">
      <freejoint name="base_link"/>
      <geom name="chassis" type="box" size="0.31 0.125 0.06" pos="0 0 -0.16" mass="13" rgba="0.96 0.72 0.12 1"/>
      <geom name="torso" type="box" size="0.2 0.095 0.05" pos="-0.02 0 0" mass="1" rgba="0.96 0.72 0.12 1"/>
      <geom class="trim" type="box" size="0.18 0.08 0.004" pos="-0.02 0 0.052"/>
      <geom class="trim" type="box" size="0.16 0.075 0.025" pos="-0.02 0 -0.075"/>
      <geom class="trim" type="box" size="0.01 0.1 0.025" pos="0.315 0 -0.16"/>
      <geom class="caster" pos="0.23 0.14 -0.21"/>
      <geom class="omni_wheel" pos="0.23 0.14 -0.21"/>
      <geom class="caster" pos="0.23 -0.14 -0.21"/>
      <geom class="omni_wheel" pos="0.23 -0.14 -0.21"/>
      <geom class="caster" pos="-0.23 0.14 -0.21"/>
      <geom class="omni_wheel" pos="-0.23 0.14 -0.21"/>
      <geom class="caster" pos="-0.23 -0.14 -0.21"/>
      <geom class="omni_wheel" pos="-0.23 -0.14 -0.21"/>
      <body name="left_wheel" pos="0 0.165 -0.18">
        <joint name="left_spring" class="spring"/>
        <joint name="left_wheel" axis="0 1 0" armature="0.01"/>
        <geom name="left_wheel" class="tyre"/>
        <geom class="trim" type="cylinder" size="0.088 0.024" zaxis="0 1 0"/>
        <geom class="trim" type="box" size="0.055 0.032 0.012" rgba="0.93 0.9 0.84 1"/>
      </body>
      <body name="right_wheel" pos="0 -0.165 -0.18">
        <joint name="right_spring" class="spring"/>
        <joint name="right_wheel" axis="0 1 0" armature="0.01"/>
        <geom name="right_wheel" class="tyre"/>
        <geom class="trim" type="cylinder" size="0.088 0.024" zaxis="0 1 0"/>
        <geom class="trim" type="box" size="0.055 0.032 0.012" rgba="0.93 0.9 0.84 1"/>
      </body>
    </body>
  </worldbody>

  <actuator>
    <velocity name="left_wheel" joint="left_wheel" class="wheels"/>
    <velocity name="right_wheel" joint="right_wheel" class="wheels"/>
  </actuator>
</mujoco>
