<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-brickadia-save">
    <comment>Brick save</comment>
    <comment xml:lang="es">Construcción de ladrillos</comment>
    <icon name="brickyard"/>
    <glob pattern="*.brs"/>
  </mime-type>
  <mime-type type="application/x-brickadia-archive">
    <comment>Brick prefab</comment>
    <comment xml:lang="es">Prefabricado de ladrillos</comment>
    <icon name="brickyard"/>
    <glob pattern="*.brz"/>
  </mime-type>
  <mime-type type="application/x-brickadia-world">
    <comment>Brick world</comment>
    <comment xml:lang="es">Mundo de ladrillos</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="brickyard"/>
    <glob pattern="*.brdb"/>
  </mime-type>
</mime-info>
