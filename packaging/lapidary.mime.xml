<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-onnx">
    <comment>ONNX model</comment>
    <comment xml:lang="ja">ONNX モデル</comment>
    <comment xml:lang="zh_CN">ONNX 模型</comment>
    <glob pattern="*.onnx"/>
    <glob pattern="*.onnxtxt"/>
    <glob pattern="*.onnxjson"/>
  </mime-type>
  <mime-type type="application/x-onnx-tensor">
    <comment>ONNX tensor</comment>
    <comment xml:lang="ja">ONNX テンソル</comment>
    <comment xml:lang="zh_CN">ONNX 张量</comment>
    <icon name="application-x-onnx"/>
    <glob pattern="*.onnxtensor"/>
  </mime-type>
</mime-info>
