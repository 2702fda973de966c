<?xml version='1.0' encoding='UTF-8'?>
<tileset name="colors" tilewidth="32" tileheight="32" tilecount="3" columns="3">
 <image source="level.tiles.png" width="96" height="32" />
 <tile id="0">
  <properties>
   <property name="color" value="red" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="color" value="yellow" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="color" value="blue" />
  </properties>
 </tile>
</tileset>
