<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="lifereel" _label="lifereel">
  <command arg="--root"/>

  <select id="theme">
    <option id="any" _label="A new theme for each scene"/>
    <option id="aurora" _label="Aurora" arg-set="--theme aurora"/>
    <option id="ember" _label="Ember" arg-set="--theme ember"/>
    <option id="ocean" _label="Ocean" arg-set="--theme ocean"/>
    <option id="orchid" _label="Orchid" arg-set="--theme orchid"/>
    <option id="moss" _label="Moss" arg-set="--theme moss"/>
    <option id="neon" _label="Neon" arg-set="--theme neon"/>
    <option id="gilt" _label="Gilt" arg-set="--theme gilt"/>
    <option id="coral" _label="Coral" arg-set="--theme coral"/>
    <option id="onyx" _label="Onyx" arg-set="--theme onyx"/>
  </select>

  <select id="pace">
    <option id="own" _label="Each scene's own pace"/>
    <option id="slow" _label="Slow" arg-set="--pace 0.5"/>
    <option id="fast" _label="Fast" arg-set="--pace 2"/>
  </select>

  <number id="hold" type="slider" arg="--hold %" _label="Time on a finished board"
          _low-label="None" _high-label="30 seconds" low="0" high="30" default="4"/>
  <!-- A slider at its default passes no flag, so the default is the end that means no cap. -->
  <number id="time-cap" type="slider" arg="--time-cap %" _label="Longest scene"
          _low-label="10 seconds" _high-label="No limit" low="10" high="300" default="300"/>

  <boolean id="grid" _label="Show the grid" arg-set="--grid"/>

  <_description>
Conway's Game of Life, its relatives, and rock-paper-scissors spirals. Cells are coloured by age and
leave fading trails, and a new scene begins when the board dies or settles.
  </_description>
</screensaver>
