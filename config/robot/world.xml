<!-- Physics and light. Each body includes this file; sim_bridge/world.py adds the arm and the home. -->
<mujoco>
  <compiler angle="radian"/>
  <!-- An elliptic cone with a high impratio keeps a gripped object from creeping. Resting objects sleep. -->
  <option timestep="0.002" integrator="implicitfast" cone="elliptic" impratio="10" tolerance="1e-4">
    <flag sleep="enable"/>
  </option>
  <statistic extent="10" center="2 1 0"/>
  <visual>
    <global azimuth="60" elevation="-40"/>
    <headlight ambient="0.55 0.55 0.55" diffuse="0.15 0.15 0.15" specular="0 0 0"/>
    <map znear="0.003" zfar="10"/>
    <quality offsamples="0" numslices="16" numstacks="8" numquads="1"/>
  </visual>
  <default>
    <!-- Contact bits: 1 the home, 2 loose objects, 4 people. Groups: 0 what the lidar sees, 1 the rest, 2 the robot. -->
    <geom contype="1" conaffinity="0"/>
  </default>
  <asset>
    <texture type="skybox" builtin="flat" rgb1="0.86 0.91 0.96" rgb2="0.86 0.91 0.96" width="8" height="48"/>
  </asset>
  <worldbody>
    <light type="directional" pos="2 1 8" dir="0.25 0.35 -1" diffuse="0.35 0.35 0.35" specular="0 0 0"/>
    <geom name="floor" type="plane" size="0 0 1" group="3"/>
  </worldbody>
</mujoco>
