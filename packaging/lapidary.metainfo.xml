<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.lapidary.Lapidary</id>
  <name>Lapidary</name>
  <summary>Inspect and edit ONNX models</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Lapidary opens an ONNX model as a graph, whatever its size. Change the shapes and names of its inputs and outputs,
      see before beside after, view tensors as tables or images, run it, prepare it for a runtime or device, and quantize it.
    </p>
  </description>
  <launchable type="desktop-id">lapidary.desktop</launchable>
  <provides>
    <binary>lapidary</binary>
    <binary>lapidary-cli</binary>
    <mediatype>application/x-onnx</mediatype>
    <mediatype>application/x-onnx-tensor</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
