<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS on the loopback interface alone. No shared memory: a killed process leaves its segments behind. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>loopback</transport_id>
      <type>UDPv4</type>
      <maxInitialPeersRange>64</maxInitialPeersRange>
      <interfaceWhiteList><address>127.0.0.1</address></interfaceWhiteList>
    </transport_descriptor>
    <!-- An ordinary node announces this machine's network address, and Humble's Fast DDS drops such a peer unless some
         transport allows that address. This one does. It listens nowhere: `loopback` comes first and takes each port. -->
    <transport_descriptor>
      <transport_id>local_addresses</transport_id>
      <type>UDPv4</type>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="car1_loopback" is_default_profile="true">
    <rtps>
      <userTransports><transport_id>loopback</transport_id><transport_id>local_addresses</transport_id></userTransports>
      <useBuiltinTransports>false</useBuiltinTransports>
      <defaultUnicastLocatorList><locator><udpv4><address>127.0.0.1</address></udpv4></locator></defaultUnicastLocatorList>
      <builtin>
        <discovery_config>
          <!-- Other processes on this machine find the graph only when it announces itself. -->
          <leaseAnnouncement><sec>0</sec><nanosec>500000000</nanosec></leaseAnnouncement>
        </discovery_config>
        <metatrafficUnicastLocatorList><locator><udpv4><address>127.0.0.1</address></udpv4></locator></metatrafficUnicastLocatorList>
        <initialPeersList><locator><udpv4><address>127.0.0.1</address></udpv4></locator></initialPeersList>
      </builtin>
    </rtps>
  </participant>
</profiles>
