<!-- A person facing +x. The lidar sees the legs. -->
<mujoco model="person">
  <default>
    <geom type="capsule" contype="4" conaffinity="0"/>
    <default class="leg"><geom size="0.075" rgba="0.33 0.3 0.45 1"/></default>
    <default class="shirt"><geom rgba="0.55 0.72 0.62 1"/></default>
  </default>
  <worldbody>
    <body name="person" mocap="true">
      <geom class="leg" fromto="0 0.085 0.075 0 0.075 0.72"/>
      <geom class="leg" fromto="0 -0.085 0.075 0 -0.075 0.72"/>
      <geom class="shirt" type="ellipsoid" size="0.125 0.18 0.33" pos="0 0 1"/>
      <geom class="shirt" size="0.045" fromto="0 0.15 1.2 0.02 0.21 0.85"/>
      <geom class="shirt" size="0.045" fromto="0 -0.15 1.2 0.02 -0.21 0.85"/>
      <geom type="sphere" size="0.105" pos="0.01 0 1.42" rgba="0.9 0.72 0.58 1"/>
      <geom type="sphere" size="0.105" pos="-0.015 0 1.45" rgba="0.3 0.2 0.14 1"/>
    </body>
  </worldbody>
</mujoco>
