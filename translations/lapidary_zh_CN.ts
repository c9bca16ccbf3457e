<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>lapidary</name>
    <message>
        <source>Fix it with `%1`.</source>
        <translation>可用 `%1` 修复。</translation>
    </message>
    <message>
        <source>Fix it with `%1`, which %2.</source>
        <translation>可用 `%1` 修复（%2）。</translation>
    </message>
    <message>
        <source>error: %1</source>
        <translation>错误：%1</translation>
    </message>
    <message>
        <source>warning: %1</source>
        <translation>警告：%1</translation>
    </message>
    <message>
        <source>`%1` has errors: %2.</source>
        <translation>`%1` 有 %2 个错误。</translation>
    </message>
    <message>
        <source>`%1` has no errors.</source>
        <translation>`%1` 没有错误。</translation>
    </message>
    <message>
        <source>`%1` has no errors, and fits the target: %2.</source>
        <translation>`%1` 没有错误，且符合目标：%2。</translation>
    </message>
    <message>
        <source>The limits of %1 are untested.</source>
        <translation>%1 的限制未经测试。</translation>
    </message>
    <message>
        <source>tested</source>
        <translation>已测试</translation>
    </message>
    <message>
        <source>untested</source>
        <translation>未测试</translation>
    </message>
    <message>
        <source>`%1` is not one number.</source>
        <translation>`%1` 不是单个数字。</translation>
    </message>
    <message>
        <source>Values cannot be divided by 0.</source>
        <translation>值不能除以 0。</translation>
    </message>
    <message>
        <source>No differences.</source>
        <translation>没有差异。</translation>
    </message>
    <message>
        <source>`%1` cannot be both the model and the recipe.</source>
        <translation>`%1` 不能既是模型又是配方。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: the recorded step reads it, and could not be replayed. Choose another output name.</source>
        <translation>无法写入 `%1`：记录的步骤会读取它，之后将无法重放。请选择其他输出名称。</translation>
    </message>
    <message>
        <source>Producer</source>
        <translation>生成工具</translation>
    </message>
    <message>
        <source>IR version</source>
        <translation>IR 版本</translation>
    </message>
    <message>
        <source>Opsets</source>
        <translation>算子集</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Overridable initializers</source>
        <translation>可覆盖的初始化器</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>To write it anyway, add --force.</source>
        <translation>若仍要写入，请加上 --force。</translation>
    </message>
    <message>
        <source>Milliseconds</source>
        <translation>毫秒</translation>
    </message>
    <message>
        <source>In `%1`, node `%2` (%3) falls back to the CPU.</source>
        <translation>在 `%1` 中，节点 `%2` (%3) 回退到 CPU。</translation>
    </message>
    <message>
        <source>The provider compiles nodes, so the executed graph cannot be saved.</source>
        <translation>该提供程序会编译节点，因此无法保存实际执行的图。</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>95th percentile</source>
        <translation>第 95 百分位</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>峰值内存</translation>
    </message>
    <message>
        <source>Against the first</source>
        <translation>与第一个相比</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Local SQNR</source>
        <translation>局部 SQNR</translation>
    </message>
    <message>
        <source>Accumulated SQNR</source>
        <translation>累积 SQNR</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Largest absolute</source>
        <translation>最大绝对差</translation>
    </message>
    <message>
        <source>Largest relative</source>
        <translation>最大相对差</translation>
    </message>
    <message>
        <source>Cosine</source>
        <translation>余弦相似度</translation>
    </message>
    <message>
        <source>Output `%1`: %2.</source>
        <translation>输出 `%1`：%2。</translation>
    </message>
    <message>
        <source>`%1` is not one of %2.</source>
        <translation>`%1` 不是 %2 之一。</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>语言(&amp;L)</translation>
    </message>
    <message>
        <source>%1 (model-translated)</source>
        <translation>%1（模型翻译）</translation>
    </message>
    <message>
        <source>&amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>The language changes when Lapidary next starts.</source>
        <translation>语言将在下次启动 Lapidary 时切换。</translation>
    </message>
    <message>
        <source>Inspects and edits ONNX models.</source>
        <translation>查看和编辑 ONNX 模型。</translation>
    </message>
    <message>
        <source>Draw the model&apos;s graph, with no display, and exit.</source>
        <translation>在无显示环境下绘制模型的计算图，然后退出。</translation>
    </message>
    <message>
        <source>Save a screenshot of the window once it is ready, and exit.</source>
        <translation>窗口就绪后保存其截图，然后退出。</translation>
    </message>
    <message>
        <source>With --export: expand every group.</source>
        <translation>与 --export 同用：展开所有分组。</translation>
    </message>
    <message>
        <source>Models and tensors to open.</source>
        <translation>要打开的模型和张量。</translation>
    </message>
    <message>
        <source>--export takes one model.</source>
        <translation>--export 只接受一个模型。</translation>
    </message>
    <message>
        <source>--screenshot takes the name of a .png file to write, and then the files to open.</source>
        <translation>--screenshot 需要先给出要写入的 .png 文件名，再给出要打开的文件。</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>浅色(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>深色(&amp;D)</translation>
    </message>
    <message>
        <source>The data ends after %1 bytes, but %2 are needed.</source>
        <translation>数据只有 %1 字节，但需要 %2 字节。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: there is no directory `%2`. Create it first.</source>
        <translation>无法写入 `%1`：文件夹 `%2` 不存在。请先创建。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: it is not a regular file. Choose another name.</source>
        <translation>无法写入 `%1`：它不是普通文件。请换一个名称。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: it is read-only. Choose another name.</source>
        <translation>无法写入 `%1`：它是只读的。请换一个名称。</translation>
    </message>
    <message>
        <source>`%1` is being saved by another program. Try again when it has finished.</source>
        <translation>另一个程序正在保存 `%1`。请待其完成后重试。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: %2. Nothing was replaced; free some disk space or choose another path.</source>
        <translation>无法写入 `%1`：%2。未替换任何内容；请释放空间或另选位置。</translation>
    </message>
    <message>
        <source>Cannot create the directory `%1`. Choose another path.</source>
        <translation>无法创建文件夹 `%1`。请另选位置。</translation>
    </message>
    <message>
        <source>Cannot write to standard output.</source>
        <translation>无法写入标准输出。</translation>
    </message>
    <message>
        <source>Internal error: `%1` is false at %2:%3. Please report this.</source>
        <translation>内部错误：`%1` 在 %2:%3 处不成立。请报告此问题。</translation>
    </message>
    <message>
        <source>There is not enough memory. Close other programs or files, and try again.</source>
        <translation>内存不足。请关闭其他程序或文件后重试。</translation>
    </message>
    <message>
        <source>`%1` is a directory. Choose a file in it.</source>
        <translation>`%1` 是文件夹。请选择其中的文件。</translation>
    </message>
    <message>
        <source>`%1` is not a regular file.</source>
        <translation>`%1` 不是普通文件。</translation>
    </message>
    <message>
        <source>There is no file `%1`.</source>
        <translation>文件 `%1` 不存在。</translation>
    </message>
    <message>
        <source>Cannot read `%1`: %2.</source>
        <translation>无法读取 `%1`：%2。</translation>
    </message>
    <message>
        <source>Cannot read `%1` at byte %2. Check that its drive is still connected.</source>
        <translation>无法读取 `%1` 的第 %2 字节。请检查其所在驱动器是否仍然连接。</translation>
    </message>
    <message>
        <source>`%1` has changed on disk since it was opened. Open it again.</source>
        <translation>`%1` 打开后已在磁盘上被更改。请重新打开。</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>The model specifies no IR version. Set one, such as 10.</source>
        <translation>模型未声明 IR 版本。请设置一个，如 10。</translation>
    </message>
    <message>
        <source>The model has IR version %1, and Lapidary supports up to %2. Newer fields are preserved, but not checked.</source>
        <translation>模型的 IR 版本为 %1，而 Lapidary 最高支持 %2。较新的内容会保留，但不作检查。</translation>
    </message>
    <message>
        <source>The graph has no name, which ONNX&apos;s checker requires.</source>
        <translation>计算图没有名称，而 ONNX 检查器要求有名称。</translation>
    </message>
    <message>
        <source>The graph has no outputs. Make a value an output.</source>
        <translation>计算图没有输出。请将某个值设为输出。</translation>
    </message>
    <message>
        <source>`%1` is defined more than once. Rename or remove all but one.</source>
        <translation>`%1` 被多次定义。请只保留一个，其余重命名或移除。</translation>
    </message>
    <message>
        <source>`%1` is defined in a subgraph, and also outside it. Rename one.</source>
        <translation>`%1` 在子图内外均有定义。请重命名其中一个。</translation>
    </message>
    <message>
        <source>%1 consumes `%2`, which no input, weight or node defines. Connect it to a value that exists.</source>
        <translation>%1 读取 `%2`，但没有输入、权重或节点提供该值。请将其连接到已有的值。</translation>
    </message>
    <message>
        <source>No node produces the output `%1`. Remove it, or rename the intended value.</source>
        <translation>没有节点产生输出 `%1`。请将其移除，或重命名它所指的值。</translation>
    </message>
    <message>
        <source>`%1` has no shape, which ONNX&apos;s checker requires. Declare one.</source>
        <translation>`%1` 没有形状，而 ONNX 检查器要求有形状。请为其指定。</translation>
    </message>
    <message>
        <source>%1 consumes `%2` before %3 produces it: the nodes are out of order, or form a cycle.</source>
        <translation>%1 在 %3 产生 `%2` 之前就读取了它：节点顺序有误，或构成了环。</translation>
    </message>
    <message>
        <source>Several nodes are named `%1`, which ONNX Runtime rejects.</source>
        <translation>多个节点都名为 `%1`，ONNX Runtime 不接受这种情况。</translation>
    </message>
    <message>
        <source>`%1` has no type, which every input and output needs.</source>
        <translation>`%1` 没有类型，而每个输入和输出都需要类型。</translation>
    </message>
    <message>
        <source>`%1` is declared as %2, but is %3. Correct its declaration, or store the inferred shapes.</source>
        <translation>`%1` 声明为 %2，实际为 %3。请更正其声明，或存储推断的形状。</translation>
    </message>
    <message>
        <source>The tensor `%1` stores its elements in more than one way.</source>
        <translation>张量 `%1` 同时以多种方式存储元素。</translation>
    </message>
    <message>
        <source>%1 does not exist in opset %2. Upgrade the model&apos;s opset.</source>
        <translation>%1 在算子集 %2 中不存在。请升级模型的算子集。</translation>
    </message>
    <message>
        <source>%1 is not a known operator in the domain `%2`, so it is not checked. The runtime must provide it.</source>
        <translation>%1 不是域 `%2` 中 Lapidary 已知的算子，因此不作检查。它须由运行时提供。</translation>
    </message>
    <message>
        <source>%1 is in the domain `%2`, for which the model imports no opset.</source>
        <translation>%1 属于域 `%2`，但模型未导入该域的算子集。</translation>
    </message>
    <message>
        <source>%1 is deprecated in opset %2. Replace it.</source>
        <translation>%1 在算子集 %2 中已弃用。请将其替换。</translation>
    </message>
    <message>
        <source>%1 is not valid: %2</source>
        <translation>%1 无效：%2</translation>
    </message>
    <message>
        <source>Domain</source>
        <translation>域</translation>
    </message>
    <message>
        <source>Model version</source>
        <translation>模型版本</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>描述</translation>
    </message>
    <message>
        <source>Graph name</source>
        <translation>计算图名称</translation>
    </message>
    <message>
        <source>Opset %1</source>
        <translation>算子集 %1</translation>
    </message>
    <message>
        <source>Metadata %1</source>
        <translation>元数据 %1</translation>
    </message>
    <message>
        <source>Inputs of %1</source>
        <translation>%1 的输入</translation>
    </message>
    <message>
        <source>Outputs of %1</source>
        <translation>%1 的输出</translation>
    </message>
    <message>
        <source>Defaults of %1</source>
        <translation>%1 的默认值</translation>
    </message>
    <message>
        <source>not compared: %1</source>
        <translation>未比较：%1</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Node added</source>
        <translation>新增节点</translation>
    </message>
    <message>
        <source>Node removed</source>
        <translation>移除节点</translation>
    </message>
    <message>
        <source>Node changed</source>
        <translation>更改节点</translation>
    </message>
    <message>
        <source>Attribute</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>更改</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>更改前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>更改后</translation>
    </message>
    <message>
        <source>Largest difference</source>
        <translation>最大差值</translation>
    </message>
    <message>
        <source>Cannot scale `%1`: its element type is %2.</source>
        <translation>无法缩放 `%1`：其内容为 %2。</translation>
    </message>
    <message>
        <source>Cannot read standard input.</source>
        <translation>无法读取标准输入。</translation>
    </message>
    <message>
        <source>Cannot read standard input: %1</source>
        <translation>无法读取标准输入：%1</translation>
    </message>
    <message>
        <source>`%1` is read as a model, and dimensions, element types and scales apply to tensors. Use `reshape` or `precision` to change a model.</source>
        <translation>`%1` 是作为模型读取的，而维度、元素类型和缩放系数只适用于张量。请用 `reshape` 或 `precision` 更改模型。</translation>
    </message>
    <message>
        <source>`%1` is a model, and `%2` can store only one tensor. To write a file for each weight, put a * in the name, as in `weights/*.npy`.</source>
        <translation>`%1` 是模型，而 `%2` 只能存放一个张量。若要每个权重各存一个文件，请在名称中加入 *，如 `weights/*.npy`。</translation>
    </message>
    <message>
        <source>Cannot convert `%1`: %2 Correct the dimensions.</source>
        <translation>无法转换 `%1`：%2请更正维度。</translation>
    </message>
    <message>
        <source>The scaled values were rounded to integers.</source>
        <translation>缩放后的值已舍入为整数。</translation>
    </message>
    <message>
        <source>In `%1`, %2 All were written, as the output stores no dimensions.</source>
        <translation>在 `%1` 中，%2由于输出不存储维度，已全部写入。</translation>
    </message>
    <message>
        <source>`%1` is not a generator. Use zeros, ones, values, iota or random.</source>
        <translation>`%1` 不是生成器。请使用 zeros、ones、values、iota 或 random。</translation>
    </message>
    <message>
        <source>`%1` requires a numeric element type and static dimensions.</source>
        <translation>`%1` 需要数值型的元素类型，且须给出全部维度。</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Item %1</source>
        <translation>第 %1 项</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>`%1` is not %2.</source>
        <translation>`%1` 不是%2。</translation>
    </message>
    <message>
        <source>a list of dimensions, such as 1,3,224,224</source>
        <translation>维度列表（如 1,3,224,224）</translation>
    </message>
    <message>
        <source>a number or a range counted from 1, such as 2, 2-5 or 2-</source>
        <translation>从 1 起计的序号或范围（如 2、2-5 或 2-）</translation>
    </message>
    <message>
        <source>an element type, such as float32, float16, uint8, int64 or bool</source>
        <translation>元素类型（如 float32、float16、uint8、int64 或 bool）</translation>
    </message>
    <message>
        <source>a list of numbers, such as 0.485,0.456,0.406 or 1/255</source>
        <translation>数字列表（如 0.485,0.456,0.406 或 1/255）</translation>
    </message>
    <message>
        <source>a range from a lower number to a higher one, such as -1,1</source>
        <translation>从小到大的范围（如 -1,1）</translation>
    </message>
    <message>
        <source>a width and a height, such as 640x480</source>
        <translation>宽度和高度（如 640x480）</translation>
    </message>
    <message>
        <source>Simplify</source>
        <translation>简化</translation>
    </message>
    <message>
        <source>Simplify and fuse</source>
        <translation>简化并融合</translation>
    </message>
    <message>
        <source>Fuse</source>
        <translation>融合</translation>
    </message>
    <message>
        <source>Convert to %1</source>
        <translation>转换为 %1</translation>
    </message>
    <message>
        <source>Quantize to %1</source>
        <translation>量化为 %1</translation>
    </message>
    <message>
        <source>  `%1` nodes replaced by ONNX&apos;s definition: %2</source>
        <translation>  已替换为 ONNX 定义的 `%1` 节点：%2</translation>
    </message>
    <message>
        <source>Expand %1</source>
        <translation>展开 %1</translation>
    </message>
    <message>
        <source>Cannot expand `%1`: the model has no such operator.</source>
        <translation>无法展开 `%1`：模型中没有此算子。</translation>
    </message>
    <message>
        <source>Cannot expand %1: ONNX has no function definition for it in this opset, or the types of its inputs are unknown.</source>
        <translation>无法展开 %1：在此算子集中 ONNX 未用其他算子定义它，或其输入类型未知。</translation>
    </message>
    <message>
        <source>Converted opset %1 to %2.</source>
        <translation>已从算子集 %1 转换到 %2。</translation>
    </message>
    <message>
        <source>Cannot convert to opset %1. Choose one from %2 to %3.</source>
        <translation>无法转换到算子集 %1。请在 %2 到 %3 之间选择。</translation>
    </message>
    <message>
        <source>Cannot convert to IR version %1. Choose one from %2 to %3.</source>
        <translation>无法转换到 IR 版本 %1。请在 %2 到 %3 之间选择。</translation>
    </message>
    <message>
        <source>Convert to opset %1</source>
        <translation>转换到算子集 %1</translation>
    </message>
    <message>
        <source>IR version %1</source>
        <translation>IR 版本 %1</translation>
    </message>
    <message>
        <source>Convert to IR version %1</source>
        <translation>转换到 IR 版本 %1</translation>
    </message>
    <message>
        <source>Replaced `%1` by its definition.</source>
        <translation>已将 `%1` 替换为其定义。</translation>
    </message>
    <message>
        <source>The model is at that version already.</source>
        <translation>模型已是该版本。</translation>
    </message>
    <message>
        <source>Converted IR version %1 to %2.</source>
        <translation>已从 IR 版本 %1 转换到 %2。</translation>
    </message>
    <message>
        <source>Functions inlined: %1</source>
        <translation>已内联的函数：%1</translation>
    </message>
    <message>
        <source>  %1, where `%2` reaches %3</source>
        <translation>  %1，其中 `%2` 达到 %3</translation>
    </message>
    <message>
        <source>Nodes whose values exceed 65,504, and will overflow in float16: %1</source>
        <translation>值超过 65,504、在 float16 下会溢出的节点：%1</translation>
    </message>
    <message>
        <source>Nodes kept in float32, because their values exceed 65,504: %1</source>
        <translation>因值超过 65,504 而保持 float32 的节点：%1</translation>
    </message>
    <message>
        <source>Nodes kept in float32, because the verification fails with them in float16: %1</source>
        <translation>因转换为 float16 后验证失败而保留为 float32 的节点：%1</translation>
    </message>
    <message>
        <source>Kept in %1, as requested: %2</source>
        <translation>按要求保持 %1：%2</translation>
    </message>
    <message>
        <source>Kept in %1, because their values are outside the float16 range: %2</source>
        <translation>因 float16 会丢失其值而保持 %1：%2</translation>
    </message>
    <message>
        <source>Kept in %1, because they do not support the target type: %2</source>
        <translation>因不支持另一类型而保持 %1：%2</translation>
    </message>
    <message>
        <source>Kept in %1, because they could overflow internally: %2</source>
        <translation>因内部可能溢出而保留为 %1：%2</translation>
    </message>
    <message>
        <source>Kept in %1, so that they fuse with their quantization nodes: %2</source>
        <translation>为与其量化节点融合而保留为 %1：%2</translation>
    </message>
    <message>
        <source>Kept in %1, because they compute sizes or indices: %2</source>
        <translation>因涉及尺寸或位置计算而保持 %1：%2</translation>
    </message>
    <message>
        <source>Converted from %1 to %2.</source>
        <translation>已从 %1 转换为 %2。</translation>
    </message>
    <message>
        <source>Constants clamped to the range of float16: %1</source>
        <translation>已截断到 float16 范围的常量：%1</translation>
    </message>
    <message>
        <source>  `%1`, of magnitude %2</source>
        <translation>  `%1`，绝对值为 %2</translation>
    </message>
    <message>
        <source>`%1` remains float32, because it requires that range or precision.</source>
        <translation>`%1` 需要该范围或精度，因此仍为 float32。</translation>
    </message>
    <message>
        <source>Overridable weights keep their type, as inputs do: %1. Convert them to constants first.</source>
        <translation>可被调用方覆盖的权重与输入一样保持原类型：%1。请先将其转为常量。</translation>
    </message>
    <message>
        <source>The model cannot be executed here, so values were not checked for overflow.</source>
        <translation>模型无法在此运行，因此未查找会溢出的值。</translation>
    </message>
    <message>
        <source>There is nothing in %1 to convert.</source>
        <translation>没有 %1 类型的内容可转换。</translation>
    </message>
    <message>
        <source>The edit would change the output `%1`: %2.</source>
        <translation>此编辑会改变输出 `%1`：%2。</translation>
    </message>
    <message>
        <source>ONNX Runtime would no longer load the model with its default optimizations. %1</source>
        <translation>ONNX Runtime 将无法以默认优化加载该模型。%1</translation>
    </message>
    <message>
        <source>They discard the output `%1`.</source>
        <translation>这些优化会丢弃输出 `%1`。</translation>
    </message>
    <message>
        <source>Try turning the weights that a caller can override into constants first.</source>
        <translation>请先尝试把调用方可覆盖的权重转为常量。</translation>
    </message>
    <message>
        <source>The edit cannot be verified, as the model does not run. %1</source>
        <translation>模型无法运行，因此无法验证此编辑。%1</translation>
    </message>
    <message>
        <source>The edit cannot be verified, as the model does not run on random inputs. Provide samples that it runs on. %1</source>
        <translation>模型无法在随机输入上运行，因此无法验证此编辑。请提供可运行的样本。%1</translation>
    </message>
    <message>
        <source>The edited model does not run on the CPU, and so cannot be verified. %1</source>
        <translation>编辑后的模型无法在 CPU 上运行，因此无法验证。%1</translation>
    </message>
    <message>
        <source>Random inputs can exaggerate the error; try real samples.</source>
        <translation>随机输入可能会放大误差；请尝试真实样本。</translation>
    </message>
    <message>
        <source>ONNX&apos;s checker would no longer accept the model, because its shape inference fails.</source>
        <translation>由于形状推断失败，ONNX 的检查器将不再接受该模型。</translation>
    </message>
    <message>
        <source>the samples</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>random inputs</source>
        <translation>随机输入</translation>
    </message>
    <message>
        <source>Verified on %1: the outputs are identical.</source>
        <translation>已用%1验证：输出完全相同。</translation>
    </message>
    <message>
        <source>Verified on %1: the outputs differ by at most %2.</source>
        <translation>已用%1验证：输出最大相差 %2。</translation>
    </message>
    <message>
        <source>Not verified, as asked.</source>
        <translation>已按要求跳过验证。</translation>
    </message>
    <message>
        <source>The model has training graphs, which this edit would not follow. Export it for inference.</source>
        <translation>模型含有训练图，此编辑不会同步更新它们。请导出用于推理的模型。</translation>
    </message>
    <message>
        <source>Value `%1` has more than one definition. Rename or remove the duplicates.</source>
        <translation>值 `%1` 有多个定义。请重命名或删除重复项。</translation>
    </message>
    <message>
        <source>%1 depends on its own result. Fix the model&apos;s errors first.</source>
        <translation>%1 依赖于其自身的结果。请先修复模型的错误。</translation>
    </message>
    <message>
        <source>The model has no input `%1`.</source>
        <translation>模型没有输入 `%1`。</translation>
    </message>
    <message>
        <source>No node produces the output `%1`.</source>
        <translation>没有节点生成输出 `%1`。</translation>
    </message>
    <message>
        <source>The model is nested too deeply to pass to the worker process.</source>
        <translation>模型嵌套过深，无法传给辅助进程。</translation>
    </message>
    <message>
        <source>The size limit is %1 bytes. It must be 0 or more.</source>
        <translation>大小上限为 %1 字节。请指定不小于 0 的数。</translation>
    </message>
    <message>
        <source>There is nothing to simplify.</source>
        <translation>没有可简化的内容。</translation>
    </message>
    <message>
        <source>Simplified from %1 nodes to %2.</source>
        <translation>已从 %1 个节点简化为 %2 个。</translation>
    </message>
    <message>
        <source>folded to constants: %1</source>
        <translation>折叠为常量：%1</translation>
    </message>
    <message>
        <source>constant branches inlined: %1</source>
        <translation>内联已确定的分支：%1</translation>
    </message>
    <message>
        <source>common subexpressions eliminated: %1</source>
        <translation>合并重复项：%1</translation>
    </message>
    <message>
        <source>no-ops eliminated: %1</source>
        <translation>移除空操作：%1</translation>
    </message>
    <message>
        <source>patterns applied: %1</source>
        <translation>缩短算子链：%1</translation>
    </message>
    <message>
        <source>Some constants could not be computed, and remain nodes. %1</source>
        <translation>部分常量无法计算，仍保留为节点。%1</translation>
    </message>
    <message>
        <source>Overridable weights are not folded: %1. Convert them to constants first.</source>
        <translation>可被调用方覆盖的权重不会折叠：%1。请先将其转为常量。</translation>
    </message>
    <message>
        <source>Cannot start `%1`: %2. Install Lapidary again.</source>
        <translation>无法启动 `%1`：%2。请重新安装 Lapidary。</translation>
    </message>
    <message>
        <source>The worker process crashed or ran out of memory while %1.</source>
        <translation>辅助进程崩溃或内存耗尽，当时正在%1。</translation>
    </message>
    <message>
        <source>Its last output was: %1</source>
        <translation>其最后的输出为：%1</translation>
    </message>
    <message>
        <source>Running the model timed out after %1 s. If it needs longer, increase the timeout with --timeout, or in Tools &gt; Runtime.</source>
        <translation>运行模型在 %1 秒后超时。如需更长时间，请用 --timeout 或在“工具 &gt; 运行时”中提高上限。</translation>
    </message>
    <message>
        <source>running the model</source>
        <translation>运行模型</translation>
    </message>
    <message>
        <source>The model uses opset %1, and the target supports %2 at most.</source>
        <translation>模型的算子集为 %1，而目标最高支持 %2。</translation>
    </message>
    <message>
        <source>%1 cannot be converted to opset %2: %3.</source>
        <translation>%1 无法用算子集 %2 表示：%3。</translation>
    </message>
    <message>
        <source>%1 was introduced in opset %2.</source>
        <translation>%1 自算子集 %2 起才有。</translation>
    </message>
    <message>
        <source>The model uses opset %1, and the target needs %2 or later.</source>
        <translation>模型使用 opset %1，而目标需要 %2 或更高版本。</translation>
    </message>
    <message>
        <source>The model has IR version %1, and the target supports %2 at most.</source>
        <translation>模型的 IR 版本为 %1，而目标最高支持 %2。</translation>
    </message>
    <message>
        <source>%1 calls a local function, which the target does not support.</source>
        <translation>%1 调用了局部函数，而目标不支持。</translation>
    </message>
    <message>
        <source>%1 has %2, which the target does not support.</source>
        <translation>%1 具有 %2，而目标不支持。</translation>
    </message>
    <message>
        <source>%1 has %2, for which the target computes wrong values.</source>
        <translation>%1 具有 %2，目标会因此算出错误的值。</translation>
    </message>
    <message>
        <source>%1 has a tensor of a rank above %2, which the target does not support.</source>
        <translation>%1 含有秩大于 %2 的张量，而目标不支持。</translation>
    </message>
    <message>
        <source>%1 requires `%2`, which the target does not support.</source>
        <translation>%1 需要 `%2`，而目标不支持。</translation>
    </message>
    <message>
        <source>`%1` is %2, which the target does not support.</source>
        <translation>`%1` 是 %2，而目标不支持该类型。</translation>
    </message>
    <message>
        <source>The input `%1` has no static shape: %2.</source>
        <translation>输入 `%1` 没有固定形状：%2。</translation>
    </message>
    <message>
        <source>`%1` has no static shape: %2.</source>
        <translation>`%1` 没有固定形状：%2。</translation>
    </message>
    <message>
        <source>its type is unknown</source>
        <translation>其类型未知</translation>
    </message>
    <message>
        <source>The output `%1` is always %2, but is declared as %3.</source>
        <translation>输出 `%1` 始终为 %2，却被声明为 %3。</translation>
    </message>
    <message>
        <source>`%1` set</source>
        <translation>已设置的 `%1`</translation>
    </message>
    <message>
        <source>`%1` omitted</source>
        <translation>被省略的 `%1`</translation>
    </message>
    <message>
        <source>a computed input %1</source>
        <translation>计算得到的输入 %1</translation>
    </message>
    <message>
        <source>a constant input %1</source>
        <translation>常量输入 %1</translation>
    </message>
    <message>
        <source>an output %1</source>
        <translation>输出 %1</translation>
    </message>
    <message>
        <source>an input of type %1</source>
        <translation>%1 类型的输入</translation>
    </message>
    <message>
        <source>an input of rank %1</source>
        <translation>秩为 %1 的输入</translation>
    </message>
    <message>
        <source>an input that is not from `%1`</source>
        <translation>并非来自 `%1` 的输入</translation>
    </message>
    <message>
        <source>an input from `%1`</source>
        <translation>来自 `%1` 的输入</translation>
    </message>
    <message>
        <source>a constant that `%1` also uses</source>
        <translation>`%1` 也使用的常量</translation>
    </message>
    <message>
        <source>outputs of different shapes</source>
        <translation>形状不同的输出</translation>
    </message>
    <message>
        <source>an output of the same shape</source>
        <translation>形状相同的输出</translation>
    </message>
    <message>
        <source>inputs of different shapes</source>
        <translation>形状不同的输入</translation>
    </message>
    <message>
        <source>static shapes</source>
        <translation>静态形状</translation>
    </message>
    <message>
        <source>opset %1 at most</source>
        <translation>算子集最高 %1</translation>
    </message>
    <message>
        <source>rank %1 at most</source>
        <translation>秩最大为 %1</translation>
    </message>
    <message>
        <source>a list of %1 operators</source>
        <translation>含 %1 个算子的列表</translation>
    </message>
    <message>
        <source>no %1</source>
        <translation>不含 %1</translation>
    </message>
    <message>
        <source>It is not JSON: %1.</source>
        <translation>这不是 JSON：%1。</translation>
    </message>
    <message>
        <source>A target file needs `&quot;lapidary_target&quot;: %1`.</source>
        <translation>目标文件需要 `&quot;lapidary_target&quot;: %1`。</translation>
    </message>
    <message>
        <source>It must be %1 or more.</source>
        <translation>必须不小于 %1。</translation>
    </message>
    <message>
        <source>`%1` is not an operator name.</source>
        <translation>`%1` 不是算子名称。</translation>
    </message>
    <message>
        <source>Cannot read the target `%1`, line %2: %3</source>
        <translation>无法读取目标 `%1`（第 %2 行）：%3</translation>
    </message>
    <message>
        <source>Cannot read the target `%1`, line %2, key `%3`: %4</source>
        <translation>无法读取目标 `%1`（第 %2 行，键 `%3`）：%4</translation>
    </message>
    <message>
        <source>There is no such key. Use these: %1.</source>
        <translation>没有这个键。请使用以下键：%1。</translation>
    </message>
    <message>
        <source>A limit needs the name of its `operator`.</source>
        <translation>限制需要其 `operator` 的名称。</translation>
    </message>
    <message>
        <source>Write NAME=VALUE, NAME!=VALUE or NAME&lt;NUMBER, not `%1`.</source>
        <translation>请写成 NAME=VALUE、NAME!=VALUE 或 NAME&lt;NUMBER，而不是 `%1`。</translation>
    </message>
    <message>
        <source>A limit needs a condition. To exclude an operator, omit it from `operators`.</source>
        <translation>限制需要一个条件。要排除某个算子，请将其从 `operators` 中省略。</translation>
    </message>
    <message>
        <source>It must be from 1 to 127.</source>
        <translation>必须在 1 到 127 之间。</translation>
    </message>
    <message>
        <source>There is no target `%1`. Specify a JSON file, or one of these: %2.</source>
        <translation>没有目标 `%1`。请指定 JSON 文件或以下之一：%2。</translation>
    </message>
    <message>
        <source>`%1` is too large for a target. Choose a JSON file.</source>
        <translation>`%1` 作为目标文件过大。请选择 JSON 文件。</translation>
    </message>
    <message>
        <source>`%1` is too large for a list of operators. Choose a text file with one name per line.</source>
        <translation>`%1` 过大，不像是算子列表。请选择每行一个名称的文本文件。</translation>
    </message>
    <message>
        <source>`%1` contains `%2`, which is not an operator name. Write one per line, such as Conv or com.microsoft.Gelu.</source>
        <translation>`%1` 中的 `%2` 不是算子名称。请每行写一个，如 Conv 或 com.microsoft.Gelu。</translation>
    </message>
    <message>
        <source>`%1` lists no operators. Write one per line, such as Conv or com.microsoft.Gelu.</source>
        <translation>`%1` 未列出任何算子。请每行写一个，如 Conv 或 com.microsoft.Gelu。</translation>
    </message>
    <message>
        <source>graph (nodes: %1)</source>
        <translation>计算图（节点：%1）</translation>
    </message>
    <message>
        <source>node `%1` (%2)</source>
        <translation>节点 `%1`（%2）</translation>
    </message>
    <message>
        <source>the %1 node that produces `%2`</source>
        <translation>产生 `%2` 的 %1 节点</translation>
    </message>
    <message>
        <source>a %1 node with no name and no output</source>
        <translation>无名称且无输出的 %1 节点</translation>
    </message>
    <message>
        <source>`%1` is ambiguous: it has %2 matches. Write `%1#1` for the first, and so on.</source>
        <translation>`%1` 可能指 %2 个对象。请用 `%1#1` 表示第一个，依此类推。</translation>
    </message>
    <message>
        <source>The model has no node `%1`, nor one that produces a value of that name.</source>
        <translation>模型中没有节点 `%1`，也没有节点产生同名的值。</translation>
    </message>
    <message>
        <source>`%1` is inside a subgraph or function. Choose a value of the main graph.</source>
        <translation>`%1` 位于子图或函数内。请选择主图的值。</translation>
    </message>
    <message>
        <source>There is no input `%1`. The inputs are: %2.</source>
        <translation>没有输入 `%1`。现有输入：%2。</translation>
    </message>
    <message>
        <source>There is no output `%1`. The outputs are: %2.</source>
        <translation>没有输出 `%1`。现有输出：%2。</translation>
    </message>
    <message>
        <source>the input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Cannot reshape `%1`: it has a default value, which determines its shape.</source>
        <translation>无法更改 `%1` 的形状：它有默认值，形状因此固定。</translation>
    </message>
    <message>
        <source>`%1` is of type %2, which has no shape.</source>
        <translation>`%1` 的类型为 %2，该类型没有形状。</translation>
    </message>
    <message>
        <source>Cannot set `%1` to `%2`. %3</source>
        <translation>无法将 `%1` 设为 `%2`。%3</translation>
    </message>
    <message>
        <source>No input or output has a dimension named `%1`. The names are: %2.</source>
        <translation>输入和输出中都没有名为 `%1` 的尺寸。现有名称：%2。</translation>
    </message>
    <message numerus="yes">
        <source>Cannot set %n inputs to these shapes: </source>
        <translation>
            <numerusform>无法将 %n 个输入设为这些形状：</numerusform>
        </translation>
    </message>
    <message>
        <source>Cannot set `%1` to %2: </source>
        <translation>无法将 `%1` 设为 %2：</translation>
    </message>
    <message>
        <source>%1 produces it with the shape %2.</source>
        <translation>%1 使其形状为 %2。</translation>
    </message>
    <message>
        <source>Cannot set `%1` to %2: %3 Use that shape, or change the inputs so that they produce it.</source>
        <translation>无法将 `%1` 设为 %2：%3请使用该形状，或更改输入以得到所需形状。</translation>
    </message>
    <message>
        <source>`%1` was declared as requested, although %2</source>
        <translation>已按要求声明 `%1`，但 %2</translation>
    </message>
    <message>
        <source>`%1` cannot both follow the size and be kept. Remove one of the two.</source>
        <translation>`%1` 不能既跟随尺寸又保持不变。请去掉其中一项。</translation>
    </message>
    <message>
        <source>No node matches `%1`. Apply the change without it to list the nodes that need a decision.</source>
        <translation>没有节点匹配 `%1`。不带此项应用更改，即可列出需要决定的节点。</translation>
    </message>
    <message>
        <source>Applied as requested, although %1</source>
        <translation>已按要求应用，但 %1</translation>
    </message>
    <message>
        <source>`%1` keeps %2, which may depend on the size.</source>
        <translation>`%1` 保持 %2，该值可能依赖于尺寸。</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 为 %2</translation>
    </message>
    <message numerus="yes">
        <source>Change %n shapes</source>
        <translation>
            <numerusform>更改 %n 个形状</numerusform>
        </translation>
    </message>
    <message>
        <source>Set %1</source>
        <translation>设置 %1</translation>
    </message>
    <message>
        <source>Cannot expand `%1`: it is of type %2, not a tensor. Specify the outputs to expand.</source>
        <translation>无法扩展 `%1`：其类型为 %2，不是张量。请指定要扩展的输出。</translation>
    </message>
    <message>
        <source>Cannot expand `%1`: its rank is unknown, so the axis must be non-negative.</source>
        <translation>无法扩展 `%1`：其秩未知，请从前往后指定轴。</translation>
    </message>
    <message>
        <source>Cannot expand `%1` at axis %2: it is %3, so choose an axis from %4 to %5.</source>
        <translation>无法在轴 %2 处扩展 `%1`：它是 %3，请在 %4 到 %5 之间选择轴。</translation>
    </message>
    <message>
        <source>Expand %1 at axis %2</source>
        <translation>在轴 %2 处扩展 %1</translation>
    </message>
    <message>
        <source>the outputs</source>
        <translation>各输出</translation>
    </message>
    <message>
        <source>&amp;Expand Output Dimension…</source>
        <translation>扩展输出维度(&amp;E)…</translation>
    </message>
    <message>
        <source>An axis of size 1 is inserted into each output, which keeps its name. 0 inserts it first, and −1 last.</source>
        <translation>每个输出增加一个尺寸为 1 的轴，名称不变。0 表示放在最前，−1 表示放在最后。</translation>
    </message>
    <message>
        <source>Specify what to extract: start values, end values, or nodes.</source>
        <translation>请指明切分位置：指定起点值、终点值或节点。</translation>
    </message>
    <message>
        <source>`%1` is not visible from the subgraph of the other values. Choose values of one branch or loop body.</source>
        <translation>从其他值所在的子图无法访问 `%1`。请选择同一分支或循环体中的值。</translation>
    </message>
    <message>
        <source>%1 is inside a function. Expand the function first, with Change Opset.</source>
        <translation>%1 位于函数内部。请先通过“更改算子集”展开该函数。</translation>
    </message>
    <message>
        <source>No output depends on %1. Specify the end values.</source>
        <translation>没有输出依赖于 %1。请指定终点值。</translation>
    </message>
    <message>
        <source>The extracted model does not consume `%1`, which is still declared as an input.</source>
        <translation>该部分不读取 `%1`，但它仍会作为输入。</translation>
    </message>
    <message>
        <source>The extracted model also requires these inputs: %1.</source>
        <translation>该部分还需要以下输入：%1。</translation>
    </message>
    <message>
        <source>Extract %1</source>
        <translation>提取 %1</translation>
    </message>
    <message>
        <source>Extract from %1 on</source>
        <translation>从 %1 起提取</translation>
    </message>
    <message>
        <source>Extract up to %1</source>
        <translation>提取到 %1 为止</translation>
    </message>
    <message>
        <source>Extract from %1 to %2</source>
        <translation>从 %1 提取到 %2</translation>
    </message>
    <message>
        <source>The training graphs apply to the whole model, and were omitted.</source>
        <translation>训练图属于整个模型，已略去。</translation>
    </message>
    <message>
        <source>The models have different values for the metadata `%1`. Change or remove it in one, or merge anyway to keep both.</source>
        <translation>两个模型的元数据 `%1` 取值不同。请在其中一个模型中更改或移除它，或仍然合并以保留两者。</translation>
    </message>
    <message>
        <source>The second model&apos;s metadata `%1` is now `%2`.</source>
        <translation>第二个模型的元数据 `%1` 已改为 `%2`。</translation>
    </message>
    <message>
        <source>The models have different device configurations named `%1`. Rename one.</source>
        <translation>两个模型中名为 `%1` 的设备配置不同。请重命名其中一个。</translation>
    </message>
    <message>
        <source>The result requires `%1`, which is not among its inputs. Add it, or connect it.</source>
        <translation>合并结果需要 `%1`，但它不在输入之中。请添加或连接它。</translation>
    </message>
    <message>
        <source>The merged model would have errors: %1</source>
        <translation>合并后的模型将无法工作：%1</translation>
    </message>
    <message>
        <source>Merge with %1</source>
        <translation>与 %1 合并</translation>
    </message>
    <message>
        <source>the first model</source>
        <translation>第一个模型</translation>
    </message>
    <message>
        <source>the second model</source>
        <translation>第二个模型</translation>
    </message>
    <message>
        <source>In %1: %2</source>
        <translation>在%1中：%2</translation>
    </message>
    <message>
        <source>The upgrade of %1 is not verified. %2</source>
        <translation>%1的升级未通过验证。%2</translation>
    </message>
    <message>
        <source>Neither model has a value `%1`.</source>
        <translation>两个模型中都没有值 `%1`。</translation>
    </message>
    <message>
        <source>Both models contribute an input or output named `%1`. Add a prefix to one model, or connect the two.</source>
        <translation>两个模型都会给合并结果带来名为 `%1` 的输入或输出。请为其中一个模型加前缀，或将两者连接。</translation>
    </message>
    <message>
        <source>Upgraded %1 from version %2 to %3 of `%4`.</source>
        <translation>已将%1的 `%4` 从版本 %2 升级到 %3。</translation>
    </message>
    <message>
        <source>The input `%1` is connected twice. It accepts one value.</source>
        <translation>输入 `%1` 被连接了两次。它只能接受一个值。</translation>
    </message>
    <message>
        <source>Cannot connect `%1` to `%2`: the first is %3, and the second requires %4. Change the shape or type of one first.</source>
        <translation>无法将 `%1` 连接到 `%2`：前者是 %3，而后者接受 %4。请先更改其中之一的形状或类型。</translation>
    </message>
    <message>
        <source>`%1` must have size %2 on axis %3, because `%4` accepts no other size.</source>
        <translation>`%1` 在轴 %3 上的尺寸必须为 %2，因为 `%4` 不接受其他尺寸。</translation>
    </message>
    <message>
        <source>No connection binds the dimension `%1` of the second model to that of the first, so it is renamed to `%2`.</source>
        <translation>没有连接将第二个模型的尺寸 `%1` 与第一个模型的同名尺寸关联，因此已将其改为 `%2`。</translation>
    </message>
    <message>
        <source>`%1` cannot be an input of the result: it is connected, or is not an input.</source>
        <translation>`%1` 不能作为合并结果的输入：它已被连接，或本就不是输入。</translation>
    </message>
    <message>
        <source>The overridable weight `%1` of %2 is now `%3`.</source>
        <translation>%2的可覆盖权重 `%1` 现为 `%3`。</translation>
    </message>
    <message>
        <source>%1 and %2 would both be named `%3`. Choose another name.</source>
        <translation>%1 和 %2 都将被命名为 `%3`。请换一个名称。</translation>
    </message>
    <message>
        <source>Cannot rename `%1`: the new name is empty.</source>
        <translation>无法重命名 `%1`：新名称为空。</translation>
    </message>
    <message>
        <source>Prefix names with %1</source>
        <translation>为名称添加前缀 %1</translation>
    </message>
    <message>
        <source>Specify the text to find.</source>
        <translation>请输入要查找的文本。</translation>
    </message>
    <message>
        <source>`%1` is not a valid regular expression: %2.</source>
        <translation>`%1` 不是有效的正则表达式：%2。</translation>
    </message>
    <message>
        <source>Replacing `%1` changes no name.</source>
        <translation>替换 `%1` 不会改变任何名称。</translation>
    </message>
    <message>
        <source>Names changed: %1.</source>
        <translation>已更改 %1 个名称。</translation>
    </message>
    <message>
        <source>Replace “%1” with “%2” in names</source>
        <translation>将名称中的“%1”替换为“%2”</translation>
    </message>
    <message>
        <source>`%1` must be %2.</source>
        <translation>`%1` 必须是%2。</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>布尔值 true 或 false</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>an integer</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>a string</source>
        <translation>带引号的文本</translation>
    </message>
    <message>
        <source>`%1` is not one of its fields.</source>
        <translation>`%1` 不是它的设置项。</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>%1 之一</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>an object</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>Choose at least one node.</source>
        <translation>请至少选择一个节点。</translation>
    </message>
    <message>
        <source>%1 and %2 are in different graphs. Choose nodes from one graph.</source>
        <translation>%1 和 %2 位于不同的计算图中。请选择同一计算图的节点。</translation>
    </message>
    <message>
        <source>The model has no value `%1`.</source>
        <translation>模型中没有值 `%1`。</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个</translation>
    </message>
    <message>
        <source>`%1` was both an input and an output. They now differ, so the output is named `%2`.</source>
        <translation>`%1` 原本既是输入又是输出。现在两者不同，因此输出命名为 `%2`。</translation>
    </message>
    <message>
        <source>`%1` is of type %2, not a tensor.</source>
        <translation>`%1` 的类型为 %2，不是张量。</translation>
    </message>
    <message>
        <source>`%1` is %2, which has no axis %3.</source>
        <translation>`%1` 是 %2，没有轴 %3。</translation>
    </message>
    <message>
        <source>There is no input or output `%1`.</source>
        <translation>没有输入或输出 `%1`。</translation>
    </message>
    <message>
        <source>Cast does not support %1.</source>
        <translation>Cast 不支持 %1。</translation>
    </message>
    <message>
        <source>Cast supports %1 from opset %2 on, and the model has %3. Upgrade its opset first.</source>
        <translation>Cast 从算子集 %2 起支持 %1，而模型的算子集为 %3。请先升级其算子集。</translation>
    </message>
    <message>
        <source>`%1` has no known axes, so it has no channels. Set its shape first.</source>
        <translation>`%1` 没有已知的轴，因此没有通道。请先为其指定形状。</translation>
    </message>
    <message>
        <source>`%1` has %2 channels on axis %3, but %4 numbers are specified. Specify one, or one per channel.</source>
        <translation>`%1` 在轴 %3 上有 %2 个通道，但给出了 %4 个数字。请只给一个，或每个通道一个。</translation>
    </message>
    <message>
        <source>Cannot reverse the channels of `%1`: axis %2 must have a static size of at most %3.</source>
        <translation>无法反转 `%1` 的通道：轴 %2 的尺寸必须固定且不超过 %3。</translation>
    </message>
    <message>
        <source>Cannot resize to `%1`: it is %2, and must be an image with a static height and width. Set its shape first.</source>
        <translation>无法缩放到 `%1`：它是 %2，但必须是高度和宽度均为静态的图像。请先设置其形状。</translation>
    </message>
    <message>
        <source>The range of the pixels of `%1` is unknown. Specify the pad value of the letterbox, or a scale.</source>
        <translation>`%1` 的像素范围未知。请指定 letterbox 的填充值或缩放系数。</translation>
    </message>
    <message>
        <source>Cannot switch the layout of `%1`: it is %2, and requires batch, channel and spatial axes.</source>
        <translation>无法切换 `%1` 的布局：它是 %2，而切换需要批次轴、通道轴和空间轴。</translation>
    </message>
    <message>
        <source>`%1` is %2, so it seems to have no batch axis. Switch it to HWC instead.</source>
        <translation>`%1` 是 %2，似乎没有批次轴。请改为切换到 HWC。</translation>
    </message>
    <message>
        <source>`%1` is %2, so it seems to have a batch axis. Switch between NCHW and NHWC instead.</source>
        <translation>`%1` 为 %2，看起来带有批次轴。请改为在 NCHW 和 NHWC 之间切换。</translation>
    </message>
    <message>
        <source>`%1` was %2, which appears to be in that layout already.</source>
        <translation>`%1` 原为 %2，看起来本就是该布局。</translation>
    </message>
    <message>
        <source>Specify the preprocessing for `%1`: set a scale, mean or deviation, reverse its channels, resize it, or make it uint8.</source>
        <translation>请指定 `%1` 的预处理：设置缩放、均值或标准差，反转通道，调整大小，或改为 uint8。</translation>
    </message>
    <message>
        <source>Cannot scale or shift `%1`: it is %2, not floating-point.</source>
        <translation>无法缩放或平移 `%1`：它是 %2，不是浮点类型。</translation>
    </message>
    <message>
        <source>A deviation cannot be 0, as the input is divided by it.</source>
        <translation>标准差不能为 0，因为输入要除以它。</translation>
    </message>
    <message>
        <source>The channels of `%1` are assumed to be on axis %2.</source>
        <translation>已将 `%1` 的轴 %2 视为通道轴。</translation>
    </message>
    <message>
        <source>Preprocessing requires opset %1 or later. Upgrade the model&apos;s opset first.</source>
        <translation>预处理需要算子集 %1 或更高版本。请先升级模型的算子集。</translation>
    </message>
    <message>
        <source>Change the type of %1 to %2</source>
        <translation>将 %1 的类型改为 %2</translation>
    </message>
    <message>
        <source>Switch %1 to %2</source>
        <translation>将 %1 切换为 %2</translation>
    </message>
    <message>
        <source>Add preprocessing to %1</source>
        <translation>为 %1 添加预处理</translation>
    </message>
    <message>
        <source>Add %1 to the outputs</source>
        <translation>将 %1 添加到输出</translation>
    </message>
    <message>
        <source>`%1` is an output already.</source>
        <translation>`%1` 已经是输出。</translation>
    </message>
    <message>
        <source>Remove %1 from the outputs</source>
        <translation>从输出中移除 %1</translation>
    </message>
    <message>
        <source>A model requires an output. Add another output first.</source>
        <translation>模型至少需要一个输出。请先将另一个值设为输出。</translation>
    </message>
    <message>
        <source>Cannot remove `%1`: %2 consumes it. Convert it to a constant, or reconnect that node.</source>
        <translation>无法移除 `%1`：%2 会读取它。请将其转为常量，或重新连接该节点。</translation>
    </message>
    <message>
        <source>Cannot remove `%1`: it is an output too. Remove that first.</source>
        <translation>无法移除 `%1`：它同时是输出。请先移除该输出。</translation>
    </message>
    <message>
        <source>Remove %1 from the inputs</source>
        <translation>从输入中移除 %1</translation>
    </message>
    <message>
        <source>Reorder the inputs</source>
        <translation>调整输入顺序</translation>
    </message>
    <message>
        <source>Reorder the outputs</source>
        <translation>调整输出顺序</translation>
    </message>
    <message>
        <source>Reorder the inputs and outputs</source>
        <translation>调整输入和输出顺序</translation>
    </message>
    <message>
        <source>`%1` has no shape.</source>
        <translation>`%1` 没有形状。</translation>
    </message>
    <message>
        <source>Cannot set the size of `%1`: it is neither an input nor a symbol of one. The symbols are: %2.</source>
        <translation>无法设置 `%1` 的尺寸：它既不是输入，也不是输入中的符号。现有符号：%2。</translation>
    </message>
    <message>
        <source>The size of `%1` must be an integer, which `%2` is not.</source>
        <translation>`%1` 的尺寸必须是整数，而 `%2` 不是。</translation>
    </message>
    <message>
        <source>Read the missing data from %1</source>
        <translation>从 %1 读取缺失的数据</translation>
    </message>
    <message>
        <source>Several data files are missing. Choose the directory that contains them, not `%1`.</source>
        <translation>缺少多个数据文件。请选择它们所在的文件夹，而不是 `%1`。</translation>
    </message>
    <message>
        <source>The graph needs a name.</source>
        <translation>计算图需要名称。</translation>
    </message>
    <message>
        <source>Cannot remove `%1`: the model has no metadata of that name.</source>
        <translation>无法移除 `%1`：模型中没有该名称的元数据。</translation>
    </message>
    <message>
        <source>An entry of the metadata needs a key.</source>
        <translation>元数据条目需要键。</translation>
    </message>
    <message>
        <source>Edit the model&apos;s metadata</source>
        <translation>编辑模型的元数据</translation>
    </message>
    <message>
        <source>Edit the doc string of %1</source>
        <translation>编辑 %1 的文档字符串</translation>
    </message>
    <message>
        <source>A node is either inserted on a value&apos;s edge, optionally for one consumer, or replaces other nodes.</source>
        <translation>节点要么插在某个值的边上（可只连向一个读取节点），要么替换其他节点。</translation>
    </message>
    <message>
        <source>%1 does not consume `%2`.</source>
        <translation>%1 不读取 `%2`。</translation>
    </message>
    <message>
        <source>Cannot name an output `%1`: another value has that name.</source>
        <translation>无法将输出命名为 `%1`：已有同名的值。</translation>
    </message>
    <message>
        <source>The nodes to replace produce `%1`, which is in use. Make it an output of the new node.</source>
        <translation>要替换的节点产生的 `%1` 仍在使用。请将其设为新节点的输出。</translation>
    </message>
    <message>
        <source>Replace %1 with %2</source>
        <translation>将 %1 替换为 %2</translation>
    </message>
    <message>
        <source>Insert %1 on %2</source>
        <translation>在 %2 上插入 %1</translation>
    </message>
    <message>
        <source>Add a %1 node</source>
        <translation>添加 %1 节点</translation>
    </message>
    <message>
        <source>A node needs an operator, and its domain a version of 1 or more.</source>
        <translation>节点需要算子，且其域的版本须不小于 1。</translation>
    </message>
    <message>
        <source>Another node is named `%1`. Choose another name.</source>
        <translation>已有节点名为 `%1`。请换一个名称。</translation>
    </message>
    <message>
        <source>There is no operator `%1`. Use `%2`, or specify a domain for a custom operator.</source>
        <translation>没有算子 `%1`。请写作 `%2`，或为自定义算子指定域。</translation>
    </message>
    <message>
        <source>Warning: %1</source>
        <translation>警告：%1</translation>
    </message>
    <message>
        <source>`%1` is not an attribute type. Choose from %2.</source>
        <translation>`%1` 不是属性类型。请从 %2 中选择。</translation>
    </message>
    <message>
        <source>It requires exactly one number.</source>
        <translation>它只接受一个数字。</translation>
    </message>
    <message>
        <source>It is of type %1, which cannot be entered as text.</source>
        <translation>其类型为 %1，无法直接键入。</translation>
    </message>
    <message>
        <source>An attribute needs a name.</source>
        <translation>属性需要名称。</translation>
    </message>
    <message>
        <source>Cannot set the attribute `%1` to `%2`. %3</source>
        <translation>无法将属性 `%1` 设为 `%2`。%3</translation>
    </message>
    <message>
        <source>Delete %1</source>
        <translation>删除 %1</translation>
    </message>
    <message>
        <source>Cannot bypass %1: it has no input %2 to forward.</source>
        <translation>无法绕过 %1：它没有可传递的输入 %2。</translation>
    </message>
    <message>
        <source>Cannot bypass %1: it produces no output. Delete it instead.</source>
        <translation>无法绕过 %1：它没有输出。请改为删除。</translation>
    </message>
    <message>
        <source>Cannot bypass %1: its other output `%2` is in use. Reconnect its consumers first.</source>
        <translation>无法绕过 %1：它的另一个输出 `%2` 仍在使用。请先重新连接读取该输出的节点。</translation>
    </message>
    <message>
        <source>Disconnect input %1 of %2</source>
        <translation>断开 %2 的输入 %1</translation>
    </message>
    <message>
        <source>Connect input %1 of %2 to %3</source>
        <translation>将 %2 的输入 %1 连接到 %3</translation>
    </message>
    <message>
        <source>%1 has no input %2. Indices start at 0.</source>
        <translation>%1 没有输入 %2。输入从 0 起计。</translation>
    </message>
    <message>
        <source>Cannot remove `%1`: %2 has no such attribute.</source>
        <translation>无法移除 `%1`：%2 没有此属性。</translation>
    </message>
    <message>
        <source>These were also inputs, and callers can no longer provide them: %1.</source>
        <translation>以下权重同时也是输入，调用方将无法再提供它们：%1。</translation>
    </message>
    <message>
        <source>Set %1 of %2 to %3</source>
        <translation>将 %2 的 %1 设为 %3</translation>
    </message>
    <message>
        <source>Edit the attributes of %1</source>
        <translation>编辑 %1 的属性</translation>
    </message>
    <message>
        <source>Every node and weight is in use.</source>
        <translation>所有节点和权重都在使用中。</translation>
    </message>
    <message>
        <source>Removed nodes: %1, weights: %2, functions: %3.</source>
        <translation>已移除 %1 个节点、%2 个权重、%3 个函数。</translation>
    </message>
    <message>
        <source>Rename node %1 to %2</source>
        <translation>将节点 %1 重命名为 %2</translation>
    </message>
    <message>
        <source>Bypass %1</source>
        <translation>绕过 %1</translation>
    </message>
    <message>
        <source>Remove dead nodes and unused weights</source>
        <translation>移除无用节点和未使用的权重</translation>
    </message>
    <message>
        <source>The model has no value `%1`. For a constant, write `=%1`.</source>
        <translation>模型中没有值 `%1`。若要使用常量，请写 `=%1`。</translation>
    </message>
    <message>
        <source>No input, weight or node defines `%1`.</source>
        <translation>没有输入、权重或节点提供 `%1`。</translation>
    </message>
    <message>
        <source>`%1` is in another subgraph or function, and is not visible in this scope.</source>
        <translation>`%1` 位于另一个子图或函数中，无法从此处读取。</translation>
    </message>
    <message>
        <source>looking up an operator</source>
        <translation>查找算子</translation>
    </message>
    <message>
        <source>Rename %1 to %2</source>
        <translation>将 %1 重命名为 %2</translation>
    </message>
    <message numerus="yes">
        <source>Rename %n values</source>
        <translation>
            <numerusform>重命名 %n 个值</numerusform>
        </translation>
    </message>
    <message>
        <source>Cannot rename `%1`: the model has no value of that name.</source>
        <translation>无法重命名 `%1`：模型中没有该名称的值。</translation>
    </message>
    <message>
        <source>Cannot rename `%1` to both `%2` and `%3`.</source>
        <translation>无法将 `%1` 同时重命名为 `%2` 和 `%3`。</translation>
    </message>
    <message>
        <source>Store the inferred shapes</source>
        <translation>存储推断的形状</translation>
    </message>
    <message>
        <source>`%1` is not a weight or constant.</source>
        <translation>`%1` 不是权重或常量。</translation>
    </message>
    <message>
        <source>Specify either a tensor file or the elements.</source>
        <translation>请提供张量文件或元素，二者选一。</translation>
    </message>
    <message>
        <source>`%1` was %2, and is now %3.</source>
        <translation>`%1` 原为 %2，现为 %3。</translation>
    </message>
    <message>
        <source>`%1` is %2, which has no element [%3].</source>
        <translation>`%1` 是 %2，没有元素 [%3]。</translation>
    </message>
    <message>
        <source>No input that has a default matches `%1`.</source>
        <translation>没有带默认值的输入与 `%1` 匹配。</translation>
    </message>
    <message>
        <source>Set %1 to %2</source>
        <translation>将 %1 设为 %2</translation>
    </message>
    <message>
        <source>Replace %1 from %2</source>
        <translation>用 %2 替换 %1</translation>
    </message>
    <message>
        <source>Set an element of %1 to %2</source>
        <translation>将 %1 的一个元素设为 %2</translation>
    </message>
    <message>
        <source>Set %1 elements of %2</source>
        <translation>设置 %2 的 %1 个元素</translation>
    </message>
    <message>
        <source>Cannot turn `%1` into a constant: it is of type %2, not a tensor.</source>
        <translation>无法将 `%1` 转为常量：其类型为 %2，不是张量。</translation>
    </message>
    <message>
        <source>Cannot turn `%1` into a constant: it requires %2, and the tensor is %3. The elements can be prefixed with a shape, such as %4[1,8] 0.</source>
        <translation>无法将 `%1` 转为常量：它接受 %2，而该张量是 %3。键入的元素可以用形状开头，如 %4[1,8] 0。</translation>
    </message>
    <message>
        <source>An If now has a constant condition. Simplify next: ONNX Runtime can fail to load one that has weights in its branches.</source>
        <translation>有一个 If 的分支已确定。请接着进行简化：分支中含有权重时，ONNX Runtime 可能无法加载。</translation>
    </message>
    <message>
        <source>`%1` is an input with a default already.</source>
        <translation>`%1` 已经是带默认值的输入。</translation>
    </message>
    <message>
        <source>Turn %1 into a constant</source>
        <translation>将 %1 转为常量</translation>
    </message>
    <message>
        <source>Turn %1 into an input</source>
        <translation>将 %1 转为输入</translation>
    </message>
    <message>
        <source>it is too large to be an image that Lapidary reads.</source>
        <translation>文件过大，超出了 Lapidary 可读取的图像大小。</translation>
    </message>
    <message>
        <source>decoding the image</source>
        <translation>解码图像</translation>
    </message>
    <message>
        <source>it is not a PNG, JPEG or BMP image. Save it as one of those.</source>
        <translation>它不是 PNG、JPEG 或 BMP 图像。请另存为其中一种格式。</translation>
    </message>
    <message>
        <source>the JPEG is cut short. Copy or download it again.</source>
        <translation>JPEG 不完整。请重新复制或下载。</translation>
    </message>
    <message>
        <source>the image is corrupt or too large (%1). Save it again.</source>
        <translation>图像已损坏或过大（%1）。请重新保存。</translation>
    </message>
    <message>
        <source>there are %1 means or deviations for %2 channels. Specify one, or one for each channel.</source>
        <translation>有 %2 个通道，却给出了 %1 个均值或标准差。请只给一个，或每个通道一个。</translation>
    </message>
    <message>
        <source>a deviation must be above 0.</source>
        <translation>标准差必须大于 0。</translation>
    </message>
    <message>
        <source>None (0 to 255)</source>
        <translation>无（0 到 255）</translation>
    </message>
    <message>
        <source>0 to 1</source>
        <translation>0 到 1</translation>
    </message>
    <message>
        <source>−1 to 1</source>
        <translation>−1 到 1</translation>
    </message>
    <message>
        <source>ImageNet</source>
        <translation>ImageNet</translation>
    </message>
    <message>
        <source>CLIP</source>
        <translation>CLIP</translation>
    </message>
    <message>
        <source>Caffe</source>
        <translation>Caffe</translation>
    </message>
    <message>
        <source>the tensor contains strings, which a PNG cannot store. Use .csv, .npy or .pb.</source>
        <translation>张量包含字符串，PNG 无法存放。请使用 .csv、.npy 或 .pb。</translation>
    </message>
    <message>
        <source>the range&apos;s minimum must be less than its maximum.</source>
        <translation>范围必须从小到大。</translation>
    </message>
    <message>
        <source>The values are not all integers from 0 to %1, so they were rescaled: %2 is black and %3 is white.</source>
        <translation>这些值不全是 0 到 %1 的整数，因此已作拉伸：%2 为黑色，%3 为白色。</translation>
    </message>
    <message>
        <source>%1 of the values are NaN or infinite. +∞ is white, and the others are black.</source>
        <translation>有 %1 个值为 NaN 或无穷。+∞ 为白色，其余为黑色。</translation>
    </message>
    <message>
        <source>The pixels show the magnitudes of the complex numbers.</source>
        <translation>像素表示复数的模。</translation>
    </message>
    <message>
        <source>The shape %1 is not one image, so its %2 parts were laid out in a grid.</source>
        <translation>形状 %1 不是单张图像，因此已将其 %2 个部分排成网格。</translation>
    </message>
    <message>
        <source>the PNG is damaged (%1). Save or download it again.</source>
        <translation>PNG 已损坏（%1）。请重新保存或下载。</translation>
    </message>
    <message>
        <source>an image of %1×%2 exceeds the limit of %3 pixels. Use another format.</source>
        <translation>%1×%2 的图像超出了 Lapidary 的 %3 像素上限。请使用其他格式。</translation>
    </message>
    <message>
        <source>the tensor is empty, and a PNG needs at least one pixel. Use another format.</source>
        <translation>张量为空，而 PNG 至少需要一个像素。请使用其他格式。</translation>
    </message>
    <message>
        <source>a size of %1×%2 is too large. Choose a smaller one.</source>
        <translation>尺寸 %1×%2 过大。请选择更小的尺寸。</translation>
    </message>
    <message>
        <source>Cannot write to the directory of `%1`: %2. Choose another location.</source>
        <translation>无法在 `%1` 所在位置写入：%2。请另选位置。</translation>
    </message>
    <message>
        <source>`%1` holds the weights of the replaced model. Delete it if no other model references it.</source>
        <translation>`%1` 保存着被替换模型的权重。如果没有其他模型引用它，可以删除。</translation>
    </message>
    <message>
        <source>The weights were written to `%1`, because `%2` already exists.</source>
        <translation>由于 `%2` 已存在，权重已写入 `%1`。</translation>
    </message>
    <message>
        <source>`%1` exists and is not a regular file. Remove it, or choose another name.</source>
        <translation>`%1` 占用了该位置。请将其移除，或换一个名称。</translation>
    </message>
    <message>
        <source>Its %1 is `%2`, which is not an integer.</source>
        <translation>其 %1 为 `%2`，不是整数。</translation>
    </message>
    <message>
        <source>`%1` is cut short: it has %2 bytes, but the tensor needs %3 from byte %4. Copy or download it again.</source>
        <translation>`%1` 不完整：它有 %2 字节，但张量需要从第 %4 字节起的 %3 字节。请重新复制或下载。</translation>
    </message>
    <message>
        <source>Cannot read the data of `%1`. %2</source>
        <translation>无法读取 `%1` 的数据。%2</translation>
    </message>
    <message>
        <source>Its data file `%1` is outside the model&apos;s directory, which is not allowed. Move the file to the model&apos;s directory.</source>
        <translation>其数据文件 `%1` 位于模型文件夹之外，模型不得读取。请将该文件与模型放在一起。</translation>
    </message>
    <message>
        <source>It specifies no data file.</source>
        <translation>它未指定数据文件。</translation>
    </message>
    <message>
        <source>Its data file `%1` is missing. Put it in `%2`.</source>
        <translation>缺少其数据文件 `%1`。请将该文件放入 `%2`。</translation>
    </message>
    <message>
        <source>it is %1, not ONNX. Export or convert it to ONNX first.</source>
        <translation>它是 %1，不是 ONNX。请先导出或转换为 ONNX。</translation>
    </message>
    <message>
        <source>it is empty. Export or download it again.</source>
        <translation>文件为空。请重新导出或下载。</translation>
    </message>
    <message>
        <source>it starts with only zeros, which indicates an incomplete download. Download it again.</source>
        <translation>文件开头全是零，像是未完成的下载。请重新下载。</translation>
    </message>
    <message>
        <source>it is a Git LFS pointer, not the file itself. Run `git lfs pull` to fetch it.</source>
        <translation>它是 Git LFS 指针，不是文件本身。请运行 `git lfs pull` 获取文件。</translation>
    </message>
    <message>
        <source>it is a web page or XML. Download the file itself, not the page that shows it.</source>
        <translation>它是网页或 XML。请下载文件本身，而不是显示它的页面。</translation>
    </message>
    <message>
        <source>a PyTorch checkpoint</source>
        <translation>PyTorch 检查点</translation>
    </message>
    <message>
        <source>it is a ZIP archive. Unpack it first.</source>
        <translation>它是 ZIP 压缩包。请先解压。</translation>
    </message>
    <message>
        <source>it is a gzip or tar archive. Unpack it first.</source>
        <translation>它是 gzip 或 tar 压缩包。请先解压。</translation>
    </message>
    <message>
        <source>a Python pickle, such as a PyTorch checkpoint</source>
        <translation>Python pickle 文件（如 PyTorch 检查点）</translation>
    </message>
    <message>
        <source>a safetensors file</source>
        <translation>safetensors 文件</translation>
    </message>
    <message>
        <source>a GGUF model</source>
        <translation>GGUF 模型</translation>
    </message>
    <message>
        <source>a TensorFlow Lite model</source>
        <translation>TensorFlow Lite 模型</translation>
    </message>
    <message>
        <source>an HDF5 file, such as a Keras model</source>
        <translation>HDF5 文件（如 Keras 模型）</translation>
    </message>
    <message>
        <source>it is in ONNX Runtime&apos;s own .ort format. Open the .onnx file that it was made from.</source>
        <translation>它是 ONNX Runtime 专用的 .ort 格式。请打开生成它所用的 .onnx 文件。</translation>
    </message>
    <message>
        <source>The %1 bytes are not a serialized ONNX model. Pass a ModelProto, or the path of a model.</source>
        <translation>这 %1 个字节不是序列化的 ONNX 模型。请传入 ModelProto 或模型路径。</translation>
    </message>
    <message>
        <source>it is text, but its extension indicates binary. Rename it to end in .txtpb (protobuf text), .json or .onnxtxt (ONNX syntax).</source>
        <translation>它是文本，但文件名表示二进制。请将扩展名改为 .txtpb（protobuf 文本）、.json 或 .onnxtxt（ONNX 语法）。</translation>
    </message>
    <message>
        <source>it is nested more than %1 levels deep, at byte %2. Flatten its subgraphs.</source>
        <translation>它在第 %2 字节处嵌套超过 %1 层。请展平其子图。</translation>
    </message>
    <message>
        <source>it is not an ONNX model. Check that this is the file you meant.</source>
        <translation>它不是 ONNX 模型。请确认是否选对了文件。</translation>
    </message>
    <message>
        <source>it is cut short, after %1 bytes. Copy or download it again.</source>
        <translation>文件不完整，在 %1 字节后中断。请重新复制或下载。</translation>
    </message>
    <message>
        <source>it is damaged at byte %1. Export or download it again.</source>
        <translation>文件在第 %1 字节处损坏。请重新导出或下载。</translation>
    </message>
    <message>
        <source>it contains no graph, so it is not an ONNX model. Check that this is the file you meant.</source>
        <translation>它不含计算图，因此不是 ONNX 模型。请确认是否选对了文件。</translation>
    </message>
    <message>
        <source>Cannot open `%1`: %2</source>
        <translation>无法打开 `%1`：%2</translation>
    </message>
    <message>
        <source>reading ONNX syntax</source>
        <translation>读取 ONNX 语法</translation>
    </message>
    <message>
        <source>it is nested more than %1 levels deep. Flatten its subgraphs.</source>
        <translation>它嵌套超过 %1 层。请展平其子图。</translation>
    </message>
    <message>
        <source>field %1, from a newer ONNX</source>
        <translation>来自较新版 ONNX 的字段 %1</translation>
    </message>
    <message>
        <source>the sign and payload of a NaN in the attribute `%1`</source>
        <translation>属性 `%1` 中 NaN 的符号和载荷</translation>
    </message>
    <message>
        <source>text that is not UTF-8</source>
        <translation>非 UTF-8 文本</translation>
    </message>
    <message>
        <source>%1 would lose %2, at `%3`. Save in the binary format, which is lossless.</source>
        <translation>%1 会丢失%2（位置：`%3`）。请保存为二进制格式，以保留全部内容。</translation>
    </message>
    <message>
        <source>JSON</source>
        <translation>JSON</translation>
    </message>
    <message>
        <source>Protobuf text</source>
        <translation>Protobuf 文本</translation>
    </message>
    <message>
        <source>the top level</source>
        <translation>顶层</translation>
    </message>
    <message>
        <source>line %1, column %2: %3</source>
        <translation>第 %1 行第 %2 列：%3</translation>
    </message>
    <message>
        <source>The elements of a tensor are damaged.</source>
        <translation>某个张量的元素已损坏。</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>还有 %1 项</translation>
    </message>
    <message>
        <source>1 node</source>
        <translation>1 个节点</translation>
    </message>
    <message>
        <source>%1 nodes</source>
        <translation>%1 个节点</translation>
    </message>
    <message>
        <source>%1 · %2 params</source>
        <translation>%1 · %2 参数</translation>
    </message>
    <message>
        <source>%1K</source>
        <translation>%1K</translation>
    </message>
    <message>
        <source>%1M</source>
        <translation>%1M</translation>
    </message>
    <message>
        <source>%1B</source>
        <translation>%1B</translation>
    </message>
    <message>
        <source>%1T</source>
        <translation>%1T</translation>
    </message>
    <message>
        <source>outer</source>
        <translation>外层</translation>
    </message>
    <message>
        <source>undefined</source>
        <translation>未定义</translation>
    </message>
    <message>
        <source>block %1</source>
        <translation>块 %1</translation>
    </message>
    <message>
        <source>shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>from shapes</source>
        <translation>来自形状</translation>
    </message>
    <message>
        <source>from %1</source>
        <translation>来自 %1</translation>
    </message>
    <message>
        <source>%1 … %2</source>
        <translation>%1 … %2</translation>
    </message>
    <message>
        <source>Lapidary does not know how its versions differ</source>
        <translation>Lapidary 不了解其各版本的差异</translation>
    </message>
    <message>
        <source>its definition uses %1, and there %2</source>
        <translation>其定义用到了 %1，而在该处，%2</translation>
    </message>
    <message>
        <source>Lapidary supports opsets up to %1</source>
        <translation>Lapidary 最高支持算子集 %1</translation>
    </message>
    <message>
        <source>Cannot change the opset of a model with training graphs. Export it at opset %1.</source>
        <translation>无法更改含训练图的模型的算子集。请以算子集 %1 导出。</translation>
    </message>
    <message>
        <source>Cannot convert to opset %1.</source>
        <translation>无法转换到算子集 %1。</translation>
    </message>
    <message>
        <source>Cannot convert to version %1 of `%2`.</source>
        <translation>无法转换到 `%2` 的版本 %1。</translation>
    </message>
    <message>
        <source>Unsupported nodes: %1.</source>
        <translation>阻碍转换的节点：%1。</translation>
    </message>
    <message>
        <source>  %1: %2.</source>
        <translation>  %1：%2。</translation>
    </message>
    <message>
        <source>Replace them, or export the model at that version. Simplifying first removes those that compute only constants, and makes computed operands constant.</source>
        <translation>请替换这些节点，或以该版本导出模型。先行简化可移除只计算常量的节点，并把计算得出的操作数变为常量。</translation>
    </message>
    <message>
        <source>`%1` is a sparse weight</source>
        <translation>`%1` 是稀疏权重</translation>
    </message>
    <message>
        <source>`%1` is of type %2</source>
        <translation>`%1` 的类型为 %2</translation>
    </message>
    <message>
        <source>`%1` is a weight of a subgraph</source>
        <translation>`%1` 是子图的权重</translation>
    </message>
    <message>
        <source>the model has training graphs</source>
        <translation>模型含有训练图</translation>
    </message>
    <message>
        <source>the model has a multi-device configuration</source>
        <translation>模型分布在多个设备上</translation>
    </message>
    <message>
        <source>  %1, which was introduced in IR version %2.</source>
        <translation>  %1，这自 IR 版本 %2 起才支持。</translation>
    </message>
    <message>
        <source>Cannot convert to IR version %1:
%2
Choose IR version %3 or later.</source>
        <translation>无法转换到 IR 版本 %1：
%2
请选择 IR 版本 %3 或更高版本。</translation>
    </message>
    <message>
        <source>its `%1` would lose precision as an attribute</source>
        <translation>其 `%1` 作为属性会损失精度</translation>
    </message>
    <message>
        <source>opset %1 does not support its %2 `%3`</source>
        <translation>算子集 %1 不支持其 %2 `%3`</translation>
    </message>
    <message>
        <source>the shape of `%1` is unknown</source>
        <translation>`%1` 的形状未知</translation>
    </message>
    <message>
        <source>per-channel scales were introduced in opset 13</source>
        <translation>逐通道缩放系数自算子集 13 起才有</translation>
    </message>
    <message>
        <source>its mode `half_pixel` was introduced in opset 16</source>
        <translation>其模式 `half_pixel` 自算子集 16 起才有</translation>
    </message>
    <message>
        <source>its output `%1` has different semantics</source>
        <translation>其输出 `%1` 的语义已改变</translation>
    </message>
    <message>
        <source>the operator has different semantics in opset %1</source>
        <translation>该算子在算子集 %1 中语义不同</translation>
    </message>
    <message>
        <source>opset %1 samples only images of two dimensions</source>
        <translation>算子集 %1 只能对二维图像采样</translation>
    </message>
    <message>
        <source>it is in training mode</source>
        <translation>它处于训练模式</translation>
    </message>
    <message>
        <source>opset %1 does not broadcast its inputs</source>
        <translation>算子集 %1 不会广播其输入</translation>
    </message>
    <message>
        <source>`%1` does not match its axes</source>
        <translation>`%1` 与其轴不匹配</translation>
    </message>
    <message>
        <source>opset %1 resizes only by scales, and its sizes are not known integer multiples</source>
        <translation>算子集 %1 只能按缩放系数调整大小，而其尺寸不是已知的倍数</translation>
    </message>
    <message>
        <source>its input has no axis %1</source>
        <translation>其输入没有轴 %1</translation>
    </message>
    <message>
        <source>opset %1 does not support negative indices on a dynamic dimension</source>
        <translation>算子集 %1 无法从动态轴的末尾倒数索引</translation>
    </message>
    <message>
        <source>opset %1 would divide its last window by another count</source>
        <translation>opset %1 会用不同的数量去除最后一个窗口</translation>
    </message>
    <message>
        <source>opset %1 would produce one more window</source>
        <translation>算子集 %1 会使其多出一个窗口</translation>
    </message>
    <message>
        <source>its coordinate transformation and rounding mode were introduced in opset 11</source>
        <translation>其采样点的定位和舍入方式自算子集 11 起才有</translation>
    </message>
    <message>
        <source>opset %1 supports only upsampling</source>
        <translation>算子集 %1 只能放大</translation>
    </message>
    <message>
        <source>steps were introduced in opset 10</source>
        <translation>步长自算子集 10 起才有</translation>
    </message>
    <message>
        <source>its `%1` comes from the function&apos;s caller</source>
        <translation>其 `%1` 来自函数的调用方</translation>
    </message>
    <message>
        <source>it is missing an input</source>
        <translation>它缺少一个输入</translation>
    </message>
    <message>
        <source>`%1` would have to be a constant</source>
        <translation>`%1` 必须是常量</translation>
    </message>
    <message>
        <source>the rank of `%1` is unknown</source>
        <translation>`%1` 的秩未知</translation>
    </message>
    <message>
        <source>it has no output</source>
        <translation>它没有输出</translation>
    </message>
    <message>
        <source>the element type of `%1` is unknown</source>
        <translation>`%1` 的元素类型未知</translation>
    </message>
    <message>
        <source>reading ONNX&apos;s operators</source>
        <translation>读取 ONNX 算子</translation>
    </message>
    <message>
        <source>expanding operators</source>
        <translation>展开算子</translation>
    </message>
    <message>
        <source>Step %1 of %2, “%3”, cannot be applied. %4</source>
        <translation>无法应用第 %1 步（共 %2 步）“%3”。%4</translation>
    </message>
    <message>
        <source>it is not JSON: %1, on line %2.</source>
        <translation>它不是 JSON：%1（第 %2 行）。</translation>
    </message>
    <message>
        <source>it is not a recipe, which requires a `%1` version and a list of `steps`.</source>
        <translation>它不是配方，配方应有 `%1` 版本和 `steps` 列表。</translation>
    </message>
    <message>
        <source>its format is version %1, and this Lapidary supports up to %2. Use a newer one.</source>
        <translation>其格式版本为 %1，而此 Lapidary 最高可读取 %2。请使用更新的版本。</translation>
    </message>
    <message>
        <source>it is larger than %1, so it is not a recipe.</source>
        <translation>它大于 %1，因此不是配方。</translation>
    </message>
    <message>
        <source>Cannot read the recipe `%1`: %2</source>
        <translation>无法读取配方 `%1`：%2</translation>
    </message>
    <message>
        <source>step %1 is not valid. %2</source>
        <translation>第 %1 步无效。%2</translation>
    </message>
    <message>
        <source>Apply the recipe %1</source>
        <translation>应用配方 %1</translation>
    </message>
    <message>
        <source>`%1` is not an integer.</source>
        <translation>`%1` 不是整数。</translation>
    </message>
    <message>
        <source>Write %1, not `%2`.</source>
        <translation>请写成 %1，而不是 `%2`。</translation>
    </message>
    <message>
        <source>`%1` must be one of %2, not `%3`.</source>
        <translation>`%1` 必须是 %2 之一，而不是 `%3`。</translation>
    </message>
    <message>
        <source>It has no `edit` that says what it does.</source>
        <translation>它缺少说明其操作的 `edit`。</translation>
    </message>
    <message>
        <source>`%1` is not an edit of this version of Lapidary.</source>
        <translation>`%1` 不是此版本 Lapidary 的编辑。</translation>
    </message>
    <message>
        <source>elements that are NaN in only one: %1</source>
        <translation>仅一方为 NaN 的元素：%1</translation>
    </message>
    <message>
        <source>all NaN</source>
        <translation>全为 NaN</translation>
    </message>
    <message>
        <source>%1 versus %2</source>
        <translation>%1 对比 %2</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>the strings differ</source>
        <translation>字符串不同</translation>
    </message>
    <message>
        <source>index %1 of axis %2 differs by %3%</source>
        <translation>轴 %2 的索引 %1 相差 %3%</translation>
    </message>
    <message>
        <source>%1 of %2 elements differ, by up to %3</source>
        <translation>%2 个元素中有 %1 个不同，最大相差 %3</translation>
    </message>
    <message>
        <source>equal</source>
        <translation>相同</translation>
    </message>
    <message>
        <source>different</source>
        <translation>不同</translation>
    </message>
    <message>
        <source>inconclusive</source>
        <translation>无法判定</translation>
    </message>
    <message>
        <source>%1 contains %2, but `%3` requires %4. Provide a matching value, or override its shape.</source>
        <translation>%1 的内容为 %2，但 `%3` 接受 %4。请提供匹配的值，或覆盖其形状。</translation>
    </message>
    <message>
        <source>The text</source>
        <translation>该文本</translation>
    </message>
    <message>
        <source>`%1` has no file for the input `%2`, so random data is used.</source>
        <translation>`%1` 中没有输入 `%2` 的文件，因此使用随机数据。</translation>
    </message>
    <message>
        <source>`%1` contains no %2_0.pb, and no file named after `%3`.</source>
        <translation>`%1` 中没有 %2_0.pb，也没有以 `%3` 命名的文件。</translation>
    </message>
    <message>
        <source>`%1` was not computed, as its part of the model does not run on these inputs.</source>
        <translation>在这些输入下模型的该部分不会运行，因此未计算 `%1`。</translation>
    </message>
    <message>
        <source>`%1` was computed %2 times, and is returned as a sequence of all results.</source>
        <translation>`%1` 共计算了 %2 次，以包含全部结果的序列给出。</translation>
    </message>
    <message>
        <source>`%1` was computed as %2, but %3 was expected.</source>
        <translation>`%1` 的结果为 %2，而不是 %3。</translation>
    </message>
    <message>
        <source>Only the part up to `%1` ran. %2</source>
        <translation>仅运行了到 `%1` 为止的部分。%2</translation>
    </message>
    <message>
        <source>No value contains a NaN.</source>
        <translation>所有值都不含 NaN。</translation>
    </message>
    <message>
        <source>The first NaN is in `%1`, produced by %2 inside %3.</source>
        <translation>第一个 NaN 位于 `%1`，由 %3 内的 %2 产生。</translation>
    </message>
    <message>
        <source>The input `%1` already contains a NaN.</source>
        <translation>输入 `%1` 本身已含 NaN。</translation>
    </message>
    <message>
        <source>The first NaN is in `%1`, produced by %2.</source>
        <translation>首个 NaN 出现在 `%1` 中，由 %2 产生。</translation>
    </message>
    <message>
        <source>ONNX Runtime fails at %1: %2</source>
        <translation>ONNX Runtime 在 %1 处失败：%2</translation>
    </message>
    <message>
        <source>loading ONNX Runtime</source>
        <translation>加载 ONNX Runtime</translation>
    </message>
    <message>
        <source>Cannot load ONNX Runtime: %1. Choose a libonnxruntime.so that is built for this machine.</source>
        <translation>无法加载 ONNX Runtime：%1。请选择适用于本机的 libonnxruntime.so。</translation>
    </message>
    <message>
        <source>`%1` is ONNX Runtime %2, which is too old. Choose 1.%3 or newer.</source>
        <translation>`%1` 是 ONNX Runtime %2，版本过旧。请选择 1.%3 或更新版本。</translation>
    </message>
    <message>
        <source>this build of ONNX Runtime provides only %1</source>
        <translation>此 ONNX Runtime 构建仅提供 %1</translation>
    </message>
    <message>
        <source>it has only device 0</source>
        <translation>它只有设备 0</translation>
    </message>
    <message>
        <source>The model is newer than ONNX Runtime %1. Downgrade its opset or IR version, or choose a newer runtime. The runtime reports: %2</source>
        <translation>模型版本高于 ONNX Runtime %1 支持的范围。请降低其算子集或 IR 版本，或选择更新的运行时。运行时报告：%2</translation>
    </message>
    <message>
        <source>Cannot use the provider `%1` on device %2: %3.</source>
        <translation>无法在设备 %2 上使用提供程序 `%1`：%3。</translation>
    </message>
    <message>
        <source>%1 Choose another provider or another build of the runtime, or allow the fallback.</source>
        <translation>%1请选择其他提供程序或其他运行时构建，或允许回退。</translation>
    </message>
    <message>
        <source>%1 The model ran on the CPU instead.</source>
        <translation>%1模型已改在 CPU 上运行。</translation>
    </message>
    <message>
        <source>Cannot set `%1` to `%2`: specify a symbol of the inputs and an integer size.</source>
        <translation>无法将 `%1` 设为 `%2`：请指定输入中的符号，并赋予整数。</translation>
    </message>
    <message>
        <source>The sample directory `%1` does not exist.</source>
        <translation>样本目录 `%1` 不存在。</translation>
    </message>
    <message>
        <source>The sample directory `%1` has no tensor, image or .npz file, and no subdirectory.</source>
        <translation>样本目录 `%1` 中没有张量、图像、.npz 文件或子目录。</translation>
    </message>
    <message>
        <source>`%1` contains one tensor, but the model has %2 inputs without a value. Use one .npz file or one subdirectory for each sample.</source>
        <translation>`%1` 只有一个张量，但模型有 %2 个输入没有值。请为每个样本使用一个 .npz 文件或子目录。</translation>
    </message>
    <message>
        <source>The sample `%1` has no value for the input `%2`. Add one under that name.</source>
        <translation>样本 `%1` 缺少输入 `%2` 的值。请以该名称添加。</translation>
    </message>
    <message>
        <source>Only the second model has the output `%1`, so it is not compared.</source>
        <translation>只有第二个模型有输出 `%1`，因此不作比较。</translation>
    </message>
    <message>
        <source>They differ on the sample `%1`.</source>
        <translation>在样本 `%1` 上不同。</translation>
    </message>
    <message>
        <source>They differ with the boolean inputs negated.</source>
        <translation>布尔输入取反后结果不同。</translation>
    </message>
    <message>
        <source>The first value that differs could not be found. %1</source>
        <translation>未能找到首个不同的值。%1</translation>
    </message>
    <message>
        <source>The first value that differs is `%1` (%2), from %3.</source>
        <translation>首个不同的值是 `%1`（%2），来自 %3。</translation>
    </message>
    <message>
        <source>The outputs differ.</source>
        <translation>输出不同。</translation>
    </message>
    <message>
        <source>Output `%1` was not compared: it is %2.</source>
        <translation>未比较输出 `%1`：%2。</translation>
    </message>
    <message>
        <source>Each of the %1 samples produces the same outputs as it does alone in the first model.</source>
        <translation>%1 个样本各自的结果，均与其在第一个模型中单独运行的结果一致。</translation>
    </message>
    <message>
        <source>The outputs are equal, within the tolerance for 16-bit floats.</source>
        <translation>输出在 16 位浮点数的容差内相等。</translation>
    </message>
    <message>
        <source>The outputs are equal, within the tolerance.</source>
        <translation>输出在容差范围内相同。</translation>
    </message>
    <message>
        <source>The samples produce nearly the same outputs.</source>
        <translation>各样本的输出几乎相同。</translation>
    </message>
    <message>
        <source>Verification is inconclusive. %1 Provide other inputs.</source>
        <translation>验证无法得出结论。%1 请提供其他输入。</translation>
    </message>
    <message>
        <source>With the boolean inputs negated, nothing was compared. %1</source>
        <translation>布尔输入取反后未能进行比较。%1</translation>
    </message>
    <message>
        <source>missing from the second model</source>
        <translation>第二个模型中没有</translation>
    </message>
    <message>
        <source>The reference model does not run. %1</source>
        <translation>用于比较的模型无法运行。%1</translation>
    </message>
    <message>
        <source>The error is %1 times the default tolerance. It was accepted because rounding the weights alone changes this model&apos;s outputs as much.</source>
        <translation>误差是默认容差的 %1 倍。由于仅对权重舍入就会使该模型的输出产生同等变化，因此予以接受。</translation>
    </message>
    <message>
        <source>`%1` has no file for the output `%2`, so it is not compared.</source>
        <translation>`%1` 中没有输出 `%2` 对应的文件，因此不作比较。</translation>
    </message>
    <message>
        <source>determined by its attributes</source>
        <translation>由其属性固定</translation>
    </message>
    <message>
        <source>determined by the weight `%1`</source>
        <translation>由权重 `%1` 固定</translation>
    </message>
    <message>
        <source>determined by the constant `%1`</source>
        <translation>由常量 `%1` 固定</translation>
    </message>
    <message>
        <source>to match `%1`</source>
        <translation>以匹配 `%1`</translation>
    </message>
    <message>
        <source>%1 would read %2 entries of a table whose length is %3, %4. A learned table cannot grow.</source>
        <translation>%1 将从长度为 %3（%4）的表中读取 %2 项。学习得到的表无法增长。</translation>
    </message>
    <message>
        <source>%1 requires %2 elements, %3, but would receive %4 from `%5`.</source>
        <translation>%1 需要 %2 个元素（%3），但从 `%5` 得到的将是 %4 个。</translation>
    </message>
    <message>
        <source>%1 requires a size of at least %2, %3, but would receive %4 from `%5`.</source>
        <translation>%1 需要的尺寸至少为 %2（%3），但从 `%5` 得到的将是 %4。</translation>
    </message>
    <message>
        <source>%1 requires a size of %2, %3, but would receive %4 from `%5`.</source>
        <translation>%1 需要的尺寸为 %2（%3），但从 `%5` 得到的将是 %4。</translation>
    </message>
    <message>
        <source>Shapes are not inferred: with its calls and loops expanded, the model has more than %1 nodes.</source>
        <translation>未推断形状：展开调用和循环后，模型的节点超过 %1 个。</translation>
    </message>
    <message>
        <source>%1 has attributes or inputs that crash ONNX&apos;s shape inference. Check them against the operator&apos;s documentation.</source>
        <translation>%1 的属性或输入会导致 ONNX 形状推断崩溃。请对照算子文档检查。</translation>
    </message>
    <message>
        <source>inferring shapes</source>
        <translation>推断形状</translation>
    </message>
    <message>
        <source>Keep %1 at %2.</source>
        <translation>请将 %1 保持为 %2。</translation>
    </message>
    <message>
        <source>The nearest valid sizes for %1 are %2 and %3.</source>
        <translation>%1 最接近的可用尺寸是 %2 和 %3。</translation>
    </message>
    <message>
        <source>The largest valid size for %1 is %2.</source>
        <translation>%1 的最大有效尺寸为 %2。</translation>
    </message>
    <message>
        <source>The nearest valid size for %1 is %2; it was %3.</source>
        <translation>%1 最接近的可用尺寸是 %2；原为 %3。</translation>
    </message>
    <message>
        <source>The nearest valid size for %1 is %2.</source>
        <translation>%1 最接近的可用尺寸是 %2。</translation>
    </message>
    <message>
        <source>%1 would select one branch for all samples, because %2 reduces over the batch. Keep the batch size.</source>
        <translation>由于 %2 对整个批次归约，%1 将为所有样本选择同一分支。请保持批大小不变。</translation>
    </message>
    <message>
        <source>No size above %2 is valid for %1.</source>
        <translation>%1 没有大于 %2 的可用尺寸。</translation>
    </message>
    <message>
        <source>axis %1 of `%2`</source>
        <translation>`%2` 的轴 %1</translation>
    </message>
    <message>
        <source>at the original size, its outputs are different from the original model&apos;s.</source>
        <translation>在原尺寸下，其结果与之前不再相同。</translation>
    </message>
    <message>
        <source>the change could not be verified by execution. %1</source>
        <translation>无法通过运行证实此更改。%1</translation>
    </message>
    <message>
        <source>These shapes suit only the `%1` of %2. Its `%3` fails if it is taken: %4</source>
        <translation>这些形状只适合 %2 的 `%1`。其 `%3` 一旦执行就会失败：%4</translation>
    </message>
    <message>
        <source>it would not run. %1</source>
        <translation>模型将无法运行。%1</translation>
    </message>
    <message>
        <source>The model is also simplified, because ONNX Runtime cannot load the nested If nodes whose conditions these shapes make constant.</source>
        <translation>模型同时已被简化，因为这些形状使嵌套 If 节点的条件成为常量，而 ONNX Runtime 无法加载它们。</translation>
    </message>
    <message>
        <source>Verified by execution: with its constants computed for the original size it equals the original model, and it runs at a new size.</source>
        <translation>已通过运行验证：按原尺寸计算常量时与原模型一致，并且能在新尺寸下运行。</translation>
    </message>
    <message>
        <source>in a batch, a sample would produce different outputs than it does alone.</source>
        <translation>样本在批次中的结果将与单独运行时不同。</translation>
    </message>
    <message>
        <source>Verified by execution on a batch of equal samples. Dynamic quantization shares its scales across a batch, so different samples affect each other&apos;s rounding.</source>
        <translation>已用相同样本组成的批次运行验证。动态量化在批次内共享缩放系数，因此不同样本会影响彼此的舍入。</translation>
    </message>
    <message>
        <source>Verified by execution: each sample of a batch produces the original model&apos;s outputs for that sample alone.</source>
        <translation>已通过运行证实：批次中每个样本的结果，均与原模型单独运行该样本的结果一致。</translation>
    </message>
    <message>
        <source>propagating input shapes</source>
        <translation>重新适配计算图</translation>
    </message>
    <message>
        <source>%1, which can only be kept</source>
        <translation>%1（只能保持不变）</translation>
    </message>
    <message>
        <source>these constants may or may not depend on the size:
  %1
For each node, choose whether it follows the new size (--follow NODE) or is kept (--keep NODE). NODE may contain *.</source>
        <translation>无法确定以下常量是否依赖于尺寸：
  %1
请为每个节点选择跟随新尺寸（--follow NODE）或保持不变（--keep NODE）。NODE 可以包含 *。</translation>
    </message>
    <message>
        <source>Choose shapes that are compatible there, or extract the model up to that node.</source>
        <translation>请选择在该处相符的形状，或在该节点之前切分模型。</translation>
    </message>
    <message>
        <source>Upstream, %1</source>
        <translation>在上游，%1</translation>
    </message>
    <message>
        <source>The local functions are inlined, so that each call can be updated separately.</source>
        <translation>已内联局部函数，以便分别更新每次调用。</translation>
    </message>
    <message>
        <source>It was not run at the new size, because the inputs take a branch that does not accept it.</source>
        <translation>输入会进入不接受新尺寸的分支，因此未在新尺寸下运行。</translation>
    </message>
    <message>
        <source>Provide sample inputs that it runs on, or apply the change unverified.</source>
        <translation>请提供能使其运行的样本输入，或不经证实直接应用更改。</translation>
    </message>
    <message>
        <source>Keep the old size, or export the model again with that axis dynamic.</source>
        <translation>请保持原尺寸，或将该轴设为动态后重新导出模型。</translation>
    </message>
    <message>
        <source>It runs with the new rank; there is no reference to compare with.</source>
        <translation>模型能以新的秩运行；没有可供比较的对象。</translation>
    </message>
    <message>
        <source>A dimension is missing. Write an integer, a name such as N, or ? for a dynamic dimension.</source>
        <translation>缺少一个尺寸。请填写整数、名称（如 N），或用 ? 表示任意尺寸。</translation>
    </message>
    <message>
        <source>`%1` is not a valid dimension. Write an integer, a name such as N, or ? for a dynamic dimension.</source>
        <translation>`%1` 不是尺寸。请填写整数、名称（如 N），或用 ? 表示任意尺寸。</translation>
    </message>
    <message>
        <source>The shape is empty. Write dimensions such as 1,3,H,W, or () for a scalar.</source>
        <translation>形状为空。请填写尺寸（如 1,3,H,W），或用 () 表示标量。</translation>
    </message>
    <message>
        <source>The shape is longer than %1 characters.</source>
        <translation>形状超过 %1 个字符。</translation>
    </message>
    <message>
        <source>The shape has %1 axes; the maximum is %2.</source>
        <translation>形状有 %1 个轴；最多 %2 个。</translation>
    </message>
    <message>
        <source>`_` keeps an axis unchanged, but there is no axis %1.</source>
        <translation>`_` 表示保持某个轴不变，但没有轴 %1 可保持。</translation>
    </message>
    <message>
        <source>scalar</source>
        <translation>标量</translation>
    </message>
    <message>
        <source>The shape %1 does not end in %2 with 1 to 4 channels. Choose another layout or other dimensions.</source>
        <translation>形状 %1 的末尾不是含 1 到 4 个通道的 %2。请选择其他布局或维度。</translation>
    </message>
    <message>
        <source>%1 (%2%)</source>
        <translation>%1（%2%）</translation>
    </message>
    <message>
        <source>Elements</source>
        <translation>元素</translation>
    </message>
    <message>
        <source>Minimum</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>Maximum</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Deviation</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>Zeros</source>
        <translation>零值</translation>
    </message>
    <message>
        <source>NaN</source>
        <translation>NaN</translation>
    </message>
    <message>
        <source>Infinities</source>
        <translation>无穷值</translation>
    </message>
    <message>
        <source>The strings were split at each %1. To keep it in them, choose another delimiter.</source>
        <translation>字符串已按%1拆分。若要保留它，请选择其他分隔符。</translation>
    </message>
    <message>
        <source>semicolon</source>
        <translation>分号</translation>
    </message>
    <message>
        <source>tab</source>
        <translation>制表符</translation>
    </message>
    <message>
        <source>Column 1 is the index column of a data frame, and was skipped. To read it, choose the columns.</source>
        <translation>第 1 列是数据框的索引列，已跳过。若要读取，请指定列。</translation>
    </message>
    <message>
        <source>Column 1 counts the rows, as an index column does, and was read as values. If it is an index, choose the columns after it.</source>
        <translation>第 1 列像索引列一样对行计数，已作为数值读取。如果它是索引，请选择其后的列。</translation>
    </message>
    <message>
        <source>Row %1 counts from 0, as a header from pandas does, and was read as values. If it is a header, choose the rows after it.</source>
        <translation>第 %1 行从 0 起递增，像是 pandas 的表头，但已作为值读取。若它是表头，请选择其后的行。</translation>
    </message>
    <message>
        <source>Row %1 has only empty cells, and was skipped. If they are missing values, write `nan`.</source>
        <translation>第 %1 行只有空单元格，已跳过。如果是缺失值，请写 `nan`。</translation>
    </message>
    <message>
        <source>Row %1 (`%2`) is a title or header, and was skipped.</source>
        <translation>第 %1 行（`%2`）是标题或表头，已跳过。</translation>
    </message>
    <message>
        <source>Rows %1 to %2 are a title or header, and were skipped.</source>
        <translation>第 %1 到 %2 行是标题或表头，已跳过。</translation>
    </message>
    <message>
        <source> If rows are meant to differ in length, specify the dimensions.</source>
        <translation>若各行长度本就不同，请指定维度。</translation>
    </message>
    <message>
        <source>it contains no values.</source>
        <translation>它不含任何值。</translation>
    </message>
    <message>
        <source>the selected rows and columns contain no values. Both are numbered from 1.</source>
        <translation>所选的行和列不含任何值。行列均从 1 起计。</translation>
    </message>
    <message>
        <source>the text is not valid UTF-8. Save the file as UTF-8 CSV.</source>
        <translation>文本不是有效的 UTF-8。请另存为 UTF-8 CSV。</translation>
    </message>
    <message>
        <source>row %1, column %2</source>
        <translation>第 %1 行第 %2 列</translation>
    </message>
    <message>
        <source>%1 is empty. Fill it in, with `nan` if the value is missing.</source>
        <translation>%1为空。请补全；若值缺失，请填 `nan`。</translation>
    </message>
    <message>
        <source>%1: `%2` is not a number. Correct it, or choose the rows and columns to read.</source>
        <translation>%1：`%2` 不是数字。请更正，或选择要读取的行和列。</translation>
    </message>
    <message>
        <source>%1: the comma in `%2` may mark decimals or thousands. Choose the decimal mark.</source>
        <translation>%1：`%2` 中的逗号可能是小数点，也可能是千位分隔符。请选择小数分隔符。</translation>
    </message>
    <message>
        <source>%1: `%2` does not have the decimal mark of the other numbers. Use one mark throughout.</source>
        <translation>%1：`%2` 的小数分隔符与其他数字不同。请统一使用一种。</translation>
    </message>
    <message>
        <source>The table ends at row %1.</source>
        <translation>表格到第 %1 行为止。</translation>
    </message>
    <message>
        <source>The table ends at column %1.</source>
        <translation>表格到第 %1 列为止。</translation>
    </message>
    <message>
        <source>it is not text, or is UTF-16 without a byte-order mark. Save it as UTF-8 CSV.</source>
        <translation>它不是文本，或是不带字节顺序标记的 UTF-16。请保存为 UTF-8 编码的 CSV。</translation>
    </message>
    <message>
        <source>1 item</source>
        <translation>1 项</translation>
    </message>
    <message>
        <source>%1 items</source>
        <translation>%1 项</translation>
    </message>
    <message>
        <source>a sequence of %1</source>
        <translation>含 %1的序列</translation>
    </message>
    <message>
        <source>a map of %1</source>
        <translation>含 %1的映射</translation>
    </message>
    <message>
        <source>an empty optional</source>
        <translation>空的可选值</translation>
    </message>
    <message>
        <source>an optional</source>
        <translation>可选值</translation>
    </message>
    <message>
        <source>The value `%1` does not fit %2, which represents integers from %3 to %4. Choose another element type.</source>
        <translation>值 `%1` 无法用 %2 表示，该类型只能存放 %3 到 %4 的整数。请选择其他元素类型。</translation>
    </message>
    <message>
        <source>The value `%1` does not fit %2. Choose a wider element type.</source>
        <translation>值 `%1` 无法用 %2 表示。请选择范围更大的元素类型。</translation>
    </message>
    <message>
        <source>The tensor `%1` has %2 elements, fewer than are needed.</source>
        <translation>张量 `%1` 有 %2 个元素，少于所需数量。</translation>
    </message>
    <message>
        <source>`%1` is not a number.</source>
        <translation>`%1` 不是数字。</translation>
    </message>
    <message>
        <source>There are %1 values, but the dimensions require %2.</source>
        <translation>有 %1 个值，但维度需要 %2 个。</translation>
    </message>
    <message>
        <source>The tensor `%1` has element type %2, which is not numeric.</source>
        <translation>张量 `%1` 的内容为 %2，不是数字。</translation>
    </message>
    <message>
        <source>The indices of the sparse tensor `%1` do not match its values and dimensions.</source>
        <translation>稀疏张量 `%1` 的索引与其值和维度不匹配。</translation>
    </message>
    <message>
        <source>The sparse tensor `%1` has the index %2, outside its dimensions.</source>
        <translation>稀疏张量 `%1` 的索引 %2 超出了其维度范围。</translation>
    </message>
    <message>
        <source>The sparse tensor `%1` has too many strings to convert to a dense tensor.</source>
        <translation>稀疏张量 `%1` 需要填充的字符串过多。</translation>
    </message>
    <message>
        <source>it is not a NumPy array, or its header is damaged. Save it again with numpy.save().</source>
        <translation>它不是 NumPy 数组，或文件头已损坏。请用 numpy.save() 重新保存。</translation>
    </message>
    <message>
        <source>it contains Python objects, dates or records, not a tensor. Save an array of numbers or strings.</source>
        <translation>它存放的是 Python 对象、日期或记录，不是张量。请保存数字或字符串数组。</translation>
    </message>
    <message>
        <source>ONNX has no element type for its dtype `%1`. Save it as float64, or another standard type.</source>
        <translation>ONNX 没有与其 `%1` 对应的元素类型。请保存为 float64 或其他常用类型。</translation>
    </message>
    <message>
        <source>it does not specify the type of its %1-byte elements. Specify their element type, such as bfloat16.</source>
        <translation>它未说明其 %1 字节元素的类型。请指定元素类型，如 bfloat16。</translation>
    </message>
    <message>
        <source>NumPy strings cannot store the bytes of `%1`. Use .pb.</source>
        <translation>NumPy 字符串无法存放 `%1` 的字节。请使用 .pb。</translation>
    </message>
    <message>
        <source>it is cut short: its %1 bytes cannot hold %2 elements. Copy or save it again.</source>
        <translation>文件不完整：%1 字节无法容纳 %2 个元素。请重新复制或保存。</translation>
    </message>
    <message>
        <source>NumPy supports at most %1 axes. Use .pb.</source>
        <translation>NumPy 最多支持 %1 个轴。请使用 .pb。</translation>
    </message>
    <message>
        <source>more data follows its first array. Save each array to a file of its own.</source>
        <translation>第一个数组之后还有数据。请将每个数组分别保存为一个文件。</translation>
    </message>
    <message>
        <source>NumPy has no %1, so the same values were written as %2.</source>
        <translation>NumPy 没有 %1，因此已将相同的值写为 %2。</translation>
    </message>
    <message>
        <source>it is not an ONNX tensor, or has an element type that this version does not support.</source>
        <translation>它不是 ONNX 张量，或其元素类型不受此版本支持。</translation>
    </message>
    <message>
        <source>it is not a valid sequence, map or optional.</source>
        <translation>它不是有效的序列、映射或可选值。</translation>
    </message>
    <message>
        <source>it is not an ONNX tensor, or it is damaged or cut short. Copy or save it again.</source>
        <translation>它不是 ONNX 张量，或已损坏、不完整。请重新复制或保存。</translation>
    </message>
    <message>
        <source>there are %1 values, which do not divide into %2.</source>
        <translation>有 %1 个值，无法均分为 %2。</translation>
    </message>
    <message>
        <source>there are %1 values, but the dimensions %2 need %3.</source>
        <translation>有 %1 个值，但维度 %2 需要 %3 个。</translation>
    </message>
    <message>
        <source>it contains a model, not a tensor.</source>
        <translation>它存放的是模型，不是张量。</translation>
    </message>
    <message>
        <source>its extension is not a supported format. Use .pb, .npy, .csv, .png, .jpg or .dat.</source>
        <translation>其扩展名不是 Lapidary 可读取的格式。请使用 .pb、.npy、.csv、.png、.jpg 或 .dat。</translation>
    </message>
    <message>
        <source>`%1` contains %2, not one tensor.</source>
        <translation>`%1` 的内容为 %2，不是单个张量。</translation>
    </message>
    <message>
        <source>it is not a ZIP archive under 4 GiB, or it is damaged. Save it again with numpy.savez().</source>
        <translation>它不是小于 4 GiB 的 ZIP 归档，或已损坏。请用 numpy.savez() 重新保存。</translation>
    </message>
    <message>
        <source>Cannot read `%1`: %2</source>
        <translation>无法读取 `%1`：%2</translation>
    </message>
    <message>
        <source>ONNX tensor</source>
        <translation>ONNX 张量</translation>
    </message>
    <message>
        <source>CSV table</source>
        <translation>CSV 表格</translation>
    </message>
    <message>
        <source>TSV table</source>
        <translation>TSV 表格</translation>
    </message>
    <message>
        <source>NumPy array</source>
        <translation>NumPy 数组</translation>
    </message>
    <message>
        <source>Raw bytes</source>
        <translation>原始字节</translation>
    </message>
    <message>
        <source>PNG image</source>
        <translation>PNG 图像</translation>
    </message>
    <message>
        <source>JPEG or BMP image</source>
        <translation>JPEG 或 BMP 图像</translation>
    </message>
    <message>
        <source>Tensors and images (%1)</source>
        <translation>张量和图像 (%1)</translation>
    </message>
    <message>
        <source>Cannot write `%1`: %2</source>
        <translation>无法写入 `%1`：%2</translation>
    </message>
    <message>
        <source>this is %1, and the format stores one tensor. Use .pb, or put a * in the name to write a file for each item.</source>
        <translation>这是%1，而该格式只能存放一个张量。请使用 .pb，或在名称中加入 *，使每项各存一个文件。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: a tensor can be written as .npy, .pb, .onnxtensor, .csv, .tsv, .png, .dat, .bin, .txt or .json. Choose one of those.</source>
        <translation>无法写入 `%1`：张量可写为 .npy、.pb、.onnxtensor、.csv、.tsv、.png、.dat、.bin、.txt 或 .json。请选择其中一种。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: there are no tensors to write.</source>
        <translation>无法写入 `%1`：没有可写入的张量。</translation>
    </message>
    <message>
        <source>There are %1 more notices like these.</source>
        <translation>还有 %1 条类似的提示。</translation>
    </message>
    <message>
        <source>Files written to `%1`: %2.</source>
        <translation>已向 `%1` 写入 %2 个文件。</translation>
    </message>
    <message>
        <source>The packing format of `%1` is not supported.</source>
        <translation>`%1` 的打包方式未知。</translation>
    </message>
    <message>
        <source>The scale of `%1` does not match its shape.</source>
        <translation>`%1` 的缩放系数与其不匹配。</translation>
    </message>
    <message>
        <source>`%1` has no scale.</source>
        <translation>`%1` 没有缩放系数。</translation>
    </message>
    <message>
        <source>`%1` is computed when the model runs, so it has no stored values.</source>
        <translation>`%1` 在模型运行时才计算，因此没有存储的值。</translation>
    </message>
    <message>
        <source>ONNX models (%1);;All files (*)</source>
        <translation>ONNX 模型 (%1);;所有文件 (*)</translation>
    </message>
    <message>
        <source>ONNX model (.onnx)</source>
        <translation>ONNX 模型 (.onnx)</translation>
    </message>
    <message>
        <source>Protobuf text (.txtpb)</source>
        <translation>Protobuf 文本 (.txtpb)</translation>
    </message>
    <message>
        <source>JSON (.json)</source>
        <translation>JSON (.json)</translation>
    </message>
    <message>
        <source>Graphviz (.dot)</source>
        <translation>Graphviz (.dot)</translation>
    </message>
    <message>
        <source>All weights (.npy)</source>
        <translation>所有权重 (.npy)</translation>
    </message>
    <message>
        <source>All weights (.pb)</source>
        <translation>所有权重 (.pb)</translation>
    </message>
    <message>
        <source>All weights (.csv)</source>
        <translation>所有权重 (.csv)</translation>
    </message>
    <message>
        <source>All weights (.dat)</source>
        <translation>所有权重 (.dat)</translation>
    </message>
    <message>
        <source>Each item (%1)</source>
        <translation>每一项 (%1)</translation>
    </message>
    <message>
        <source>Model, %1 nodes</source>
        <translation>模型，%1 个节点</translation>
    </message>
    <message>
        <source> KiB</source>
        <translation> KiB</translation>
    </message>
    <message>
        <source>&amp;Largest new constant</source>
        <translation>新常量大小上限(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Convert to</source>
        <translation>转换为(&amp;C)</translation>
    </message>
    <message>
        <source>Keep the types of &amp;inputs and outputs</source>
        <translation>保持输入和输出的类型(&amp;I)</translation>
    </message>
    <message>
        <source>Folds constants and known shapes, inlines constant branches, and eliminates common subexpressions and no-op nodes. Input and output names, dynamic dimensions, quantization and random operators are preserved. Static dimensions become hard-coded, so change shapes first.</source>
        <translation>折叠常量和已知形状，内联已确定的分支，合并重复计算，并移除空操作。输入和输出的名称、动态轴、量化以及随机算子保持不变。固定尺寸会被写入模型，因此请先更改形状。</translation>
    </message>
    <message>
        <source>Keep the nodes whose values &amp;exceed 65,504</source>
        <translation>保持值超过 65,504 的节点不变(&amp;P)</translation>
    </message>
    <message>
        <source>Keep the &amp;selected nodes (%1)</source>
        <translation>保持所选的 %1 个节点不变(&amp;S)</translation>
    </message>
    <message>
        <source>Keep &amp;nodes</source>
        <translation>不转换的节点(&amp;N)</translation>
    </message>
    <message>
        <source>Keep &amp;operators</source>
        <translation>不转换的算子(&amp;O)</translation>
    </message>
    <message>
        <source>Values that overflow are detected by a run on random inputs. To use real data, first select an image or tensor files in the Run panel.</source>
        <translation>通过随机输入的运行找出溢出的值。若要使用真实数据，请先在运行面板中提供图像或张量文件。</translation>
    </message>
    <message>
        <source>Values that overflow are detected by a run on the inputs of the Run panel.</source>
        <translation>通过运行面板的输入找出溢出的值。</translation>
    </message>
    <message>
        <source>The model has opset %1 and IR version %2. An operator that the new opset does not define is replaced by its ONNX function body, if it has one.</source>
        <translation>模型的算子集为 %1，IR 版本为 %2。新算子集缺少的算子，若 ONNX 有其定义，则替换为该定义。</translation>
    </message>
    <message>
        <source>Unchanged</source>
        <translation>不变</translation>
    </message>
    <message>
        <source>Derived from the opset</source>
        <translation>跟随算子集</translation>
    </message>
    <message>
        <source>Every shape must be &amp;static</source>
        <translation>所有形状必须固定(&amp;F)</translation>
    </message>
    <message>
        <source>Static shapes</source>
        <translation>固定形状</translation>
    </message>
    <message>
        <source>Maximum opset</source>
        <translation>最高算子集</translation>
    </message>
    <message>
        <source>Supported operators</source>
        <translation>支持的算子</translation>
    </message>
    <message>
        <source>A text file with one operator per line; empty for all</source>
        <translation>每行一个的文本文件；留空表示全部</translation>
    </message>
    <message>
        <source>Specify at least one limit.</source>
        <translation>请至少给出一项限制。</translation>
    </message>
    <message>
        <source>&amp;Opset</source>
        <translation>算子集(&amp;O)</translation>
    </message>
    <message>
        <source>Such as %1</source>
        <translation>例如 %1</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>Choose &amp;Directory…</source>
        <translation>选择目录(&amp;D)…</translation>
    </message>
    <message>
        <source>Pixels</source>
        <translation>像素值</translation>
    </message>
    <message>
        <source>&amp;Image Options…</source>
        <translation>图像选项(&amp;I)…</translation>
    </message>
    <message>
        <source>The inputs of the Run panel</source>
        <translation>运行面板的输入</translation>
    </message>
    <message>
        <source>0 to 255, not normalized</source>
        <translation>0 到 255，未归一化</translation>
    </message>
    <message>
        <source>Normalized</source>
        <translation>已归一化</translation>
    </message>
    <message>
        <source>Also &amp;fuse layers</source>
        <translation>同时融合层(&amp;F)</translation>
    </message>
    <message>
        <source>Replaces groups of nodes with standard operators of the model&apos;s opset. The result says what a later opset would allow.</source>
        <translation>用模型 opset 中的标准算子替换成组的节点。结果会说明更高的 opset 还能融合什么。</translation>
    </message>
    <message>
        <source>&amp;Simplify first</source>
        <translation>先简化(&amp;S)</translation>
    </message>
    <message>
        <source>Patterns</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Tar&amp;get</source>
        <translation>目标(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Block size</source>
        <translation>块大小(&amp;B)</translation>
    </message>
    <message>
        <source>Minimum S&amp;QNR</source>
        <translation>最小 SQNR(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Float MACs at most</source>
        <translation>浮点 MAC 上限(&amp;F)</translation>
    </message>
    <message>
        <source>Calibrates on the samples, and keeps the most sensitive layers in float. Use 30 or more typical samples, normalized as in training.</source>
        <translation>用样本校准，并将最敏感的层保留为浮点。请使用 30 个以上与训练时同样归一化的典型样本。</translation>
    </message>
    <message>
        <source>For transformers: int8 weights, and input ranges that the model measures in each run. It needs no samples.</source>
        <translation>适用于 Transformer：权重为 int8，输入范围由模型在每次运行时测量。不需要样本。</translation>
    </message>
    <message>
        <source>For large language models: int4 weights in blocks, and float inputs. It needs no samples.</source>
        <translation>适用于大语言模型：权重为分块 int4，输入为浮点。不需要样本。</translation>
    </message>
    <message>
        <source>&amp;IR version</source>
        <translation>IR 版本(&amp;I)</translation>
    </message>
    <message>
        <source>Also &amp;expand</source>
        <translation>同时展开(&amp;E)</translation>
    </message>
    <message>
        <source>Operators or functions, such as HardSwish</source>
        <translation>算子或函数，如 HardSwish</translation>
    </message>
    <message>
        <source>Check Against Target</source>
        <translation>按目标检查</translation>
    </message>
    <message>
        <source>Choose the compiler or device, or specify its limits. Violations are shown in the Problems panel and in the graph after every edit.</source>
        <translation>请选择编译器或设备，或指定其限制。每次编辑后，违规项都会显示在“问题”面板和图中。</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>The limits below</source>
        <translation>下列限制</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>任意</translation>
    </message>
    <message>
        <source>Unsupported types</source>
        <translation>不支持的类型</translation>
    </message>
    <message>
        <source>Such as float64, int64</source>
        <translation>如 float64, int64</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>List of Operators</source>
        <translation>算子列表</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>At %1×%2 pixels, this graph is too large for a PNG. Export it as SVG or PDF, or collapse some groups.</source>
        <translation>此计算图达 %1×%2 像素，对 PNG 而言过大。请导出为 SVG 或 PDF，或折叠部分分组。</translation>
    </message>
    <message>
        <source>Cannot export the graph to `%1`: the file extension must be .svg, .png or .pdf.</source>
        <translation>无法将计算图导出到 `%1`：名称须以 .svg、.png 或 .pdf 结尾。</translation>
    </message>
    <message>
        <source>File size</source>
        <translation>文件大小</translation>
    </message>
    <message>
        <source>Size as edited</source>
        <translation>编辑后的大小</translation>
    </message>
    <message>
        <source>External data</source>
        <translation>外部数据</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1，位于 %2</translation>
    </message>
    <message>
        <source>%1 in %2 files</source>
        <translation>%1，共 %2 个文件</translation>
    </message>
    <message>
        <source>Metadata</source>
        <translation>元数据</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>计算图</translation>
    </message>
    <message>
        <source>Functions</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>%1 (default)</source>
        <translation>%1（默认）</translation>
    </message>
    <message>
        <source>One run</source>
        <translation>单次运行</translation>
    </message>
    <message>
        <source>One run at %1</source>
        <translation>单次运行（%1）</translation>
    </message>
    <message>
        <source>MACs</source>
        <translation>MACs</translation>
    </message>
    <message>
        <source>Output bytes</source>
        <translation>输出字节数</translation>
    </message>
    <message>
        <source>All %1 calls of `%2` share this node, so editing it affects all of them.</source>
        <translation>`%2` 的全部 %1 次调用共用此节点，因此对它的编辑会影响所有调用。</translation>
    </message>
    <message>
        <source>Outer-scope inputs</source>
        <translation>从外层读取</translation>
    </message>
    <message>
        <source>Consumes</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>Produces</source>
        <translation>产生</translation>
    </message>
    <message>
        <source>About %1, since opset %2</source>
        <translation>关于 %1（自算子集 %2 起）</translation>
    </message>
    <message>
        <source>%1 parameters</source>
        <translation>%1 个参数</translation>
    </message>
    <message>
        <source>Error:</source>
        <translation>错误：</translation>
    </message>
    <message>
        <source>Warning:</source>
        <translation>警告：</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>及另外 %1 个</translation>
    </message>
    <message>
        <source>Overridable initializer</source>
        <translation>可覆盖的初始化器</translation>
    </message>
    <message>
        <source>Missing value</source>
        <translation>缺失的值</translation>
    </message>
    <message>
        <source>Input of a subgraph or function</source>
        <translation>子图或函数的输入</translation>
    </message>
    <message>
        <source>Output of a subgraph or function</source>
        <translation>子图或函数的输出</translation>
    </message>
    <message>
        <source>Constant</source>
        <translation>常量</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Stored in</source>
        <translation>存储位置</translation>
    </message>
    <message>
        <source>the model file</source>
        <translation>模型文件</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Open as a table or an image</source>
        <translation>以表格或图像打开</translation>
    </message>
    <message>
        <source>View</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Declared as</source>
        <translation>声明为</translation>
    </message>
    <message>
        <source>Denotation</source>
        <translation>语义标注</translation>
    </message>
    <message>
        <source>Go to that node</source>
        <translation>转到该节点</translation>
    </message>
    <message>
        <source>Produced by</source>
        <translation>来源节点</translation>
    </message>
    <message>
        <source>Consumed by</source>
        <translation>读取节点</translation>
    </message>
    <message>
        <source>within the noise</source>
        <translation>在噪声范围内</translation>
    </message>
    <message>
        <source>%1 times as fast</source>
        <translation>速度为 %1 倍</translation>
    </message>
    <message>
        <source>%1 times as slow</source>
        <translation>耗时为 %1 倍</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 ms</translation>
    </message>
    <message>
        <source>Sizes for the Run</source>
        <translation>运行所用的尺寸</translation>
    </message>
    <message>
        <source>`%1` is not a valid tolerance. Enter one non-negative number, such as 1e-4.</source>
        <translation>`%1` 不是有效的容差。请输入一个非负数，如 1e-4。</translation>
    </message>
    <message>
        <source>These dimensions are dynamic in the model. You can change their sizes later in the Run panel.</source>
        <translation>模型未固定这些尺寸。之后可在“运行”面板中更改。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Image Options</source>
        <translation>图像选项</translation>
    </message>
    <message>
        <source>A directory of expected outputs…</source>
        <translation>预期输出文件夹…</translation>
    </message>
    <message>
        <source>Derived from the scale of each channel</source>
        <translation>随各通道的量级而定</translation>
    </message>
    <message>
        <source>Reference Model</source>
        <translation>基准模型</translation>
    </message>
    <message>
        <source>Compare with</source>
        <translation>比较对象</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Another model file…</source>
        <translation>另一个模型文件…</translation>
    </message>
    <message>
        <source>Absolute tolerance</source>
        <translation>绝对容差</translation>
    </message>
    <message>
        <source>Relative tolerance</source>
        <translation>相对容差</translation>
    </message>
    <message>
        <source>A thousandth</source>
        <translation>千分之一</translation>
    </message>
    <message>
        <source>Expected Outputs</source>
        <translation>预期输出</translation>
    </message>
    <message>
        <source>Runtime</source>
        <translation>运行时</translation>
    </message>
    <message>
        <source>The bundled ONNX Runtime runs on the CPU. For a GPU, choose a build of the library that has its provider.</source>
        <translation>内置的 ONNX Runtime 在 CPU 上运行。若要使用 GPU，请选择带相应提供程序的库。</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>库</translation>
    </message>
    <message>
        <source>The bundled library</source>
        <translation>内置库</translation>
    </message>
    <message>
        <source>Provider</source>
        <translation>提供程序</translation>
    </message>
    <message>
        <source>Executed nodes</source>
        <translation>执行的节点</translation>
    </message>
    <message>
        <source>Executed node</source>
        <translation>执行的节点</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Device number</source>
        <translation>设备编号</translation>
    </message>
    <message>
        <source>Run on the CPU if the provider fails</source>
        <translation>提供程序失败时改用 CPU 运行</translation>
    </message>
    <message>
        <source>Timeout for each run</source>
        <translation>每次运行的超时</translation>
    </message>
    <message>
        <source> s</source>
        <translation> 秒</translation>
    </message>
    <message>
        <source>ONNX Runtime Library</source>
        <translation>ONNX Runtime 库</translation>
    </message>
    <message>
        <source>%1, such as %2</source>
        <translation>%1，如 %2</translation>
    </message>
    <message>
        <source>Add Attribute</source>
        <translation>添加属性</translation>
    </message>
    <message>
        <source>Attribute type</source>
        <translation>属性类型</translation>
    </message>
    <message>
        <source>Attribute value</source>
        <translation>属性值</translation>
    </message>
    <message>
        <source>Attribute name</source>
        <translation>属性名称</translation>
    </message>
    <message>
        <source>Tensor &amp;file</source>
        <translation>张量文件(&amp;F)</translation>
    </message>
    <message>
        <source>Or &amp;elements</source>
        <translation>或元素(&amp;E)</translation>
    </message>
    <message>
        <source>`%1` is %2. The new elements are cast to its type.</source>
        <translation>`%1` 是 %2。新元素将转换为其类型。</translation>
    </message>
    <message>
        <source>&amp;Input</source>
        <translation>输入(&amp;I)</translation>
    </message>
    <message>
        <source>All that have a default</source>
        <translation>所有带默认值的输入</translation>
    </message>
    <message>
        <source>Such as 1, -1. A single value fills the shape</source>
        <translation>如 1, -1。只给一个则填满整个形状</translation>
    </message>
    <message>
        <source>If both fields are empty, an input that has a default keeps it.</source>
        <translation>若两者都不提供，有默认值的输入将沿用默认值。</translation>
    </message>
    <message>
        <source>Callers of the model will provide `%1`.</source>
        <translation>`%1` 将由模型的调用方提供。</translation>
    </message>
    <message>
        <source>&amp;Keep its elements as a default</source>
        <translation>保留其元素作为默认值(&amp;K)</translation>
    </message>
    <message>
        <source>Graph &amp;name</source>
        <translation>计算图名称(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Producer</source>
        <translation>生成工具(&amp;P)</translation>
    </message>
    <message>
        <source>Producer &amp;version</source>
        <translation>生成工具版本(&amp;V)</translation>
    </message>
    <message>
        <source>Do&amp;main</source>
        <translation>域(&amp;M)</translation>
    </message>
    <message>
        <source>com.example.vision</source>
        <translation>com.example.vision</translation>
    </message>
    <message>
        <source>Mode&amp;l version</source>
        <translation>模型版本(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Doc string</source>
        <translation>文档字符串(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Graph doc string</source>
        <translation>计算图文档字符串(&amp;G)</translation>
    </message>
    <message>
        <source>The model version must be an integer, but is `%1`.</source>
        <translation>模型版本必须是整数，而 `%1` 不是。</translation>
    </message>
    <message>
        <source>The key `%1` is duplicated. Rename or remove one entry.</source>
        <translation>键 `%1` 出现了两次。请重命名或移除其中一个。</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>键</translation>
    </message>
    <message>
        <source>Add Entry</source>
        <translation>添加条目</translation>
    </message>
    <message>
        <source>Size of %1</source>
        <translation>%1 的尺寸</translation>
    </message>
    <message>
        <source>Its shape, such as 1,3,224,224</source>
        <translation>其形状，如 1,3,224,224</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>&amp;Other model</source>
        <translation>另一个模型(&amp;O)</translation>
    </message>
    <message>
        <source>O&amp;rder</source>
        <translation>顺序(&amp;R)</translation>
    </message>
    <message>
        <source>This model first: it feeds the other</source>
        <translation>此模型在前：输出送入另一个模型</translation>
    </message>
    <message>
        <source>The other model first: it feeds this one</source>
        <translation>另一个模型在前：输出送入此模型</translation>
    </message>
    <message>
        <source>Connections</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Inputs and Outputs</source>
        <translation>输入和输出</translation>
    </message>
    <message>
        <source>&amp;Inputs</source>
        <translation>输入(&amp;I)</translation>
    </message>
    <message>
        <source>O&amp;utputs</source>
        <translation>输出(&amp;U)</translation>
    </message>
    <message>
        <source>Prefix of the &amp;first</source>
        <translation>第一个模型的前缀(&amp;F)</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Prefix of the &amp;second</source>
        <translation>第二个模型的前缀(&amp;S)</translation>
    </message>
    <message>
        <source>1: marks names of the first model, and 2: names of the second. Conflicting internal names are made unique without a prefix.</source>
        <translation>1: 表示属于第一个模型，2: 表示属于第二个。即使不加前缀，冲突的内部名称也会自动改为唯一名称。</translation>
    </message>
    <message>
        <source>Choose the other model. Outputs and inputs that match by name, type and shape are then paired.</source>
        <translation>请选择另一个模型。名称、类型和形状匹配的输出与输入随后会自动配对。</translation>
    </message>
    <message>
        <source>%1   (incompatible)</source>
        <translation>%1   （不匹配）</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>正在打开…</translation>
    </message>
    <message>
        <source>On the left, an output of the first model. On the right, the input of the second that it feeds.</source>
        <translation>左侧是第一个模型的输出，右侧是接收它的第二个模型的输入。</translation>
    </message>
    <message>
        <source>Source of %1</source>
        <translation>%1 的来源</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>Its input %1</source>
        <translation>其输入 %1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Choose the model to merge with.</source>
        <translation>请选择要合并的模型。</translation>
    </message>
    <message>
        <source>Keep at least one input and one output.</source>
        <translation>请至少保留一个输入和一个输出。</translation>
    </message>
    <message>
        <source>weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Names that change: %1, of which %2 are listed.</source>
        <translation>将更改 %1 个名称，此处列出 %2 个。</translation>
    </message>
    <message>
        <source>Names that change: %1.</source>
        <translation>将更改 %1 个名称。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>New name</source>
        <translation>新名称</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>The names that change show here.</source>
        <translation>此处显示将更改的名称。</translation>
    </message>
    <message>
        <source>Edges</source>
        <translation>边</translation>
    </message>
    <message>
        <source>Initializers</source>
        <translation>初始化器</translation>
    </message>
    <message>
        <source>Value infos</source>
        <translation>值信息</translation>
    </message>
    <message>
        <source>&amp;Prefix</source>
        <translation>前缀(&amp;P)</translation>
    </message>
    <message>
        <source>encoder/</source>
        <translation>encoder/</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>&amp;Find</source>
        <translation>查找(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Replace with</source>
        <translation>替换为(&amp;R)</translation>
    </message>
    <message>
        <source>Regular e&amp;xpression, with \1 for its first group</source>
        <translation>正则表达式(&amp;X)，\1 表示第一个捕获组</translation>
    </message>
    <message>
        <source>In the names of &amp;values</source>
        <translation>在值的名称中(&amp;V)</translation>
    </message>
    <message>
        <source>In the names of &amp;nodes</source>
        <translation>在节点的名称中(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>名称(&amp;N)</translation>
    </message>
    <message>
        <source>Documentation</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Choose an operator to read about it, or type the name and domain of your own.</source>
        <translation>选择算子以查看其说明，或输入自定义算子的名称和域。</translation>
    </message>
    <message>
        <source>### %1, since opset %2</source>
        <translation>### %1（自算子集 %2 起）</translation>
    </message>
    <message>
        <source>omitted</source>
        <translation>已省略</translation>
    </message>
    <message>
        <source>&amp;Operator</source>
        <translation>算子(&amp;O)</translation>
    </message>
    <message>
        <source>Type to search, or name your own</source>
        <translation>输入以搜索，或填写自定义算子</translation>
    </message>
    <message>
        <source>&amp;Domain</source>
        <translation>域(&amp;D)</translation>
    </message>
    <message>
        <source>ai.onnx</source>
        <translation>ai.onnx</translation>
    </message>
    <message>
        <source>Domain &amp;version</source>
        <translation>域版本(&amp;V)</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>&amp;Feeds</source>
        <translation>送入(&amp;F)</translation>
    </message>
    <message>
        <source>Every consumer</source>
        <translation>所有读取节点</translation>
    </message>
    <message>
        <source>An input is a value&apos;s name, or a constant such as =0.5 or =[1, -1]. An empty input is omitted.</source>
        <translation>输入可以是值的名称，或常量（如 =0.5 或 =[1, -1]）。留空的输入将被省略。</translation>
    </message>
    <message>
        <source>Attributes of %1. An unchecked attribute has its default value.</source>
        <translation>%1 的属性。未勾选的属性使用默认值。</translation>
    </message>
    <message>
        <source>A value&apos;s name, or a constant such as =0.5 or =[1, -1]. If empty, the input is omitted.</source>
        <translation>值的名称，或常量（如 =0.5 或 =[1, -1]）。留空则省略该输入。</translation>
    </message>
    <message>
        <source>In&amp;put to forward</source>
        <translation>传递(&amp;P)</translation>
    </message>
    <message>
        <source>Add Input</source>
        <translation>添加输入</translation>
    </message>
    <message>
        <source>Add Output</source>
        <translation>添加输出</translation>
    </message>
    <message>
        <source>Only %1</source>
        <translation>仅 %1</translation>
    </message>
    <message>
        <source>Input %1</source>
        <translation>输入 %1</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>可选</translation>
    </message>
    <message>
        <source>Output name</source>
        <translation>输出名称</translation>
    </message>
    <message>
        <source>Automatic name</source>
        <translation>自动命名</translation>
    </message>
    <message>
        <source>Output type</source>
        <translation>输出类型</translation>
    </message>
    <message>
        <source>Inferred, or float32[N,4]</source>
        <translation>自动推断，或 float32[N,4]</translation>
    </message>
    <message>
        <source>&amp;Consumes</source>
        <translation>读取(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Type</source>
        <translation>类型(&amp;T)</translation>
    </message>
    <message>
        <source>As inferred, or such as float32[N,64]</source>
        <translation>自动推断，或如 float32[N,64]</translation>
    </message>
    <message>
        <source>Trial run at</source>
        <translation>试运行尺寸</translation>
    </message>
    <message>
        <source>&amp;Output</source>
        <translation>输出(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Outputs</source>
        <translation>输出(&amp;O)</translation>
    </message>
    <message>
        <source>Drag a row, or move it with the arrows.</source>
        <translation>拖动某行，或用箭头移动。</translation>
    </message>
    <message>
        <source>&amp;Input or output</source>
        <translation>输入或输出(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Element type</source>
        <translation>元素类型(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Switch</source>
        <translation>切换(&amp;S)</translation>
    </message>
    <message>
        <source>NCHW to NHWC</source>
        <translation>NCHW 转 NHWC</translation>
    </message>
    <message>
        <source>NHWC to NCHW</source>
        <translation>NHWC 转 NCHW</translation>
    </message>
    <message>
        <source>CHW to HWC</source>
        <translation>CHW 转 HWC</translation>
    </message>
    <message>
        <source>HWC to CHW</source>
        <translation>HWC 转 CHW</translation>
    </message>
    <message>
        <source>Cannot infer the type of `%1`. Leave the field empty to determine it by a trial run.</source>
        <translation>无法推断 `%1` 的类型。留空则通过试运行确定。</translation>
    </message>
    <message>
        <source>A Cast node is added; the rest of the graph is unchanged.</source>
        <translation>将添加一个 Cast，计算图内部的计算保持不变。</translation>
    </message>
    <message>
        <source>The current type is %1. A Transpose is added, or an inverse Transpose is removed.</source>
        <translation>当前为 %1。将添加一个 Transpose，或移除作用相反的 Transpose。</translation>
    </message>
    <message>
        <source>0…255 to 0…1</source>
        <translation>0…255 转 0…1</translation>
    </message>
    <message>
        <source>0…255 to −1…1</source>
        <translation>0…255 转 −1…1</translation>
    </message>
    <message>
        <source>ImageNet, from 0…255</source>
        <translation>ImageNet，输入 0…255</translation>
    </message>
    <message>
        <source>&amp;Preset</source>
        <translation>预设(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Scale</source>
        <translation>缩放系数(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Mean</source>
        <translation>均值(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Deviation</source>
        <translation>标准差(&amp;D)</translation>
    </message>
    <message>
        <source>Channel a&amp;xis</source>
        <translation>通道轴(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Reverse the channels, as from BGR to RGB</source>
        <translation>反转通道(&amp;R)，如 BGR 转 RGB</translation>
    </message>
    <message>
        <source>Take &amp;uint8</source>
        <translation>接受 uint8(&amp;U)</translation>
    </message>
    <message>
        <source>Resi&amp;ze</source>
        <translation>调整大小(&amp;Z)</translation>
    </message>
    <message>
        <source>Stretch an image of any size</source>
        <translation>拉伸任意大小的图像</translation>
    </message>
    <message>
        <source>Letterbox an image of any size</source>
        <translation>对任意大小的图像做 letterbox</translation>
    </message>
    <message>
        <source>Pad &amp;value</source>
        <translation>填充值(&amp;V)</translation>
    </message>
    <message>
        <source>The model will compute (x × scale − mean) / deviation. Enter one number per field, or one per channel in the graph&apos;s channel order.</source>
        <translation>模型将计算 (x × 缩放系数 − 均值) / 标准差。每项填一个数字，或按计算图接受的通道顺序每个通道填一个。</translation>
    </message>
    <message>
        <source>Detections</source>
        <translation>检测</translation>
    </message>
    <message>
        <source>&amp;Layout</source>
        <translation>布局(&amp;L)</translation>
    </message>
    <message>
        <source>Channels, then anchors, as in YOLOv8</source>
        <translation>先通道后锚点，如 YOLOv8</translation>
    </message>
    <message>
        <source>Anchors, then channels, as in YOLOv5</source>
        <translation>先锚点后通道，如 YOLOv5</translation>
    </message>
    <message>
        <source>Class &amp;scores</source>
        <translation>类别得分(&amp;S)</translation>
    </message>
    <message>
        <source>After each box</source>
        <translation>在每个框之后</translation>
    </message>
    <message>
        <source>An ob&amp;jectness precedes the class scores</source>
        <translation>类别得分之前有 objectness(&amp;J)</translation>
    </message>
    <message>
        <source>The scores are lo&amp;gits</source>
        <translation>得分是 logits(&amp;G)</translation>
    </message>
    <message>
        <source>Boxes are co&amp;rners, not centre and extent</source>
        <translation>框用角点表示，而非中心和尺寸(&amp;R)</translation>
    </message>
    <message>
        <source>Class co&amp;unt</source>
        <translation>类别数(&amp;U)</translation>
    </message>
    <message>
        <source>All remaining channels</source>
        <translation>其余所有通道</translation>
    </message>
    <message>
        <source>&amp;Box scale</source>
        <translation>框的缩放(&amp;B)</translation>
    </message>
    <message>
        <source>Width, height, if boxes are fractions</source>
        <translation>框为比例值时的宽度, 高度</translation>
    </message>
    <message>
        <source>Score &amp;threshold</source>
        <translation>得分阈值(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;IoU threshold</source>
        <translation>IoU 阈值(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Detections at most</source>
        <translation>最多检测数(&amp;D)</translation>
    </message>
    <message>
        <source>Suppress overlaps &amp;across classes</source>
        <translation>跨类别抑制重叠(&amp;A)</translation>
    </message>
    <message>
        <source>Best classes</source>
        <translation>最佳类别</translation>
    </message>
    <message>
        <source>&amp;Count</source>
        <translation>数量(&amp;C)</translation>
    </message>
    <message>
        <source>Apply a soft&amp;max first</source>
        <translation>先应用 softmax(&amp;M)</translation>
    </message>
    <message>
        <source>New a&amp;xis</source>
        <translation>新轴(&amp;X)</translation>
    </message>
    <message>
        <source>Choose at least one output.</source>
        <translation>请至少选择一个输出。</translation>
    </message>
    <message>
        <source>Recipes (*.json);;All files (*)</source>
        <translation>配方 (*.json);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Replace &amp;Weight…</source>
        <translation>替换权重(&amp;W)…</translation>
    </message>
    <message>
        <source>Typing in the table of stored values changes the model. Save it from the model&apos;s tab.</source>
        <translation>在存储值表格中键入会更改模型。请在模型的标签页中保存。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>The model no longer has this weight.</source>
        <translation>模型中已没有此权重。</translation>
    </message>
    <message>
        <source>Replace Weight</source>
        <translation>替换权重</translation>
    </message>
    <message>
        <source>Writing `%1`…</source>
        <translation>正在写入 `%1`…</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Saving was cancelled; nothing was replaced.</source>
        <translation>已取消保存；未替换任何内容。</translation>
    </message>
    <message>
        <source>Save As…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Checking the model for errors before saving…</source>
        <translation>正在保存前检查模型错误…</translation>
    </message>
    <message>
        <source>Save Without Checking</source>
        <translation>不检查直接保存</translation>
    </message>
    <message>
        <source>The model has errors (%1), so it may not run. The first:

%2

Save it anyway?</source>
        <translation>模型有 %1 个错误，可能无法运行。第一个错误：

%2

仍要保存吗？</translation>
    </message>
    <message>
        <source>`%1` has changed on disk since it was opened. Overwrite it?</source>
        <translation>`%1` 打开后已在磁盘上被更改。仍要替换吗？</translation>
    </message>
    <message>
        <source>Waiting for the current operation to finish…</source>
        <translation>正在完成进行中的步骤…</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>`%1` has changes that are not saved. Save them?</source>
        <translation>`%1` 有未保存的更改。要保存吗？</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Saved `%1`.</source>
        <translation>已保存 `%1`。</translation>
    </message>
    <message>
        <source>Save Tensor</source>
        <translation>保存张量</translation>
    </message>
    <message>
        <source>Save Image</source>
        <translation>保存图片</translation>
    </message>
    <message>
        <source>Save Weights In</source>
        <translation>将权重保存到</translation>
    </message>
    <message>
        <source>This is %1.</source>
        <translation>这是 %1。</translation>
    </message>
    <message>
        <source>`%1` is %2.</source>
        <translation>`%1` 是 %2。</translation>
    </message>
    <message>
        <source>`%1` is %2, and is shown in the shape of `%3`, with its elements in the same order.</source>
        <translation>`%1` 为 %2，现按 `%3` 的形状显示，元素顺序不变。</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>1 byte</source>
        <translation>1 字节</translation>
    </message>
    <message>
        <source>  …and %1 more.</source>
        <translation>  …另有 %1 项。</translation>
    </message>
    <message>
        <source>a model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>the external data of a model</source>
        <translation>模型的外部数据</translation>
    </message>
    <message>
        <source>a tensor</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>a recipe</source>
        <translation>配方</translation>
    </message>
    <message>
        <source>an operator list</source>
        <translation>算子列表</translation>
    </message>
    <message>
        <source>Cannot write `%1`: it was read as %2. Choose another output name.</source>
        <translation>无法写入 `%1`：它已作为%2读取。请选择其他输出名称。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: another process has changed it since it was read. Nothing was replaced; run the command again.</source>
        <translation>无法写入 `%1`：读取后已被其他进程更改。未替换任何内容；请重新运行命令。</translation>
    </message>
    <message>
        <source>The file name `%1` is not valid UTF-8. Use a name in that encoding.</source>
        <translation>文件名 `%1` 不是有效的 UTF-8。请使用该编码的名称。</translation>
    </message>
    <message>
        <source>%1 calls a function that is recursive or exceeds the maximum call depth of %2.</source>
        <translation>%1 调用的函数最终会调用自身，或连续调用超过 %2 个其他函数。</translation>
    </message>
    <message>
        <source>%1 operates on axis %2, but would receive a tensor of rank %3.</source>
        <translation>%1 作用于轴 %2，但得到的张量的秩将是 %3。</translation>
    </message>
    <message>
        <source>%1 would produce a size of %2.</source>
        <translation>%1 产生的尺寸将是 %2。</translation>
    </message>
    <message>
        <source>%1 has invalid inputs: %2</source>
        <translation>%1 无法接受其输入：%2</translation>
    </message>
    <message>
        <source>ONNX Runtime does not accept inputs of type %1.</source>
        <translation>ONNX Runtime 不接受 %1 类型的输入。</translation>
    </message>
    <message>
        <source>ONNX Runtime accepts only maps with single-element values.</source>
        <translation>ONNX Runtime 只接受由单个值构成的映射。</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s C API does not accept an empty sequence. Provide at least one item.</source>
        <translation>ONNX Runtime 的 C 接口不接受空序列。请至少提供一项。</translation>
    </message>
    <message>
        <source>An output is sparse or opaque, which Lapidary cannot read from ONNX Runtime.</source>
        <translation>某个输出是稀疏或不透明类型，Lapidary 无法从 ONNX Runtime 获取它。</translation>
    </message>
    <message>
        <source>The batch dimension appears on two axes at %1.</source>
        <translation>批次在 %1 处落到了两个轴上。</translation>
    </message>
    <message>
        <source>The batch dimension is dropped at %1.</source>
        <translation>批次在 %1 处丢失。</translation>
    </message>
    <message>
        <source>%1 partitions an axis into a single window, so the export does not show how several are arranged. Export the model at a size with at least two windows on each axis.</source>
        <translation>%1 将一个轴只划分为一个窗口，因此无法从导出结果判断多个窗口如何排列。请以每个轴至少有两个窗口的尺寸导出模型。</translation>
    </message>
    <message>
        <source>%1 attends over a length that was 1, at which an exporter folds masks and positions away. Export the model with a length of at least 3.</source>
        <translation>%1 在原长度为 1 的轴上计算注意力，导出器在该长度下会把掩码和位置折叠掉。请以至少为 3 的长度导出模型。</translation>
    </message>
    <message>
        <source>The batch dimension is normalised over at %1.</source>
        <translation>%1 处会跨批次归一化。</translation>
    </message>
    <message>
        <source>%1 has the invalid mode `%2`. Use DCR or CRD.</source>
        <translation>%1 的模式为 `%2`。请写 DCR 或 CRD。</translation>
    </message>
    <message>
        <source>The worker process returned an incomplete response.</source>
        <translation>辅助进程的应答不完整。</translation>
    </message>
    <message>
        <source>Cannot keep `%1`. Choose from %2.</source>
        <translation>无法保留 `%1`。请从 %2 中选择。</translation>
    </message>
    <message>
        <source>A type is specified for `%1`, which is not one of %2.</source>
        <translation>为 `%1` 指定了类型，但它不在 %2 之中。</translation>
    </message>
    <message>
        <source>Inference cannot determine the type of `%1`. A trial run produced %2.</source>
        <translation>无法推断 `%1` 的类型。试运行得到 %2。</translation>
    </message>
    <message>
        <source>`%1` has no shape, because inference cannot determine it and a trial run failed: %2</source>
        <translation>`%1` 没有形状，因为无法推断且试运行失败：%2</translation>
    </message>
    <message>
        <source>Inference cannot determine the type of `%1`, so specify one, such as float32[1,8]. A trial run failed: %2</source>
        <translation>无法推断 `%1` 的类型，请为其指定，如 float32[1,8]。试运行失败：%2</translation>
    </message>
    <message>
        <source>The output `%1` was declared as %2, and is now declared as %3, which it really is.</source>
        <translation>输出 `%1` 原声明为 %2，现已改为其实际类型 %3。</translation>
    </message>
    <message>
        <source>The edit would introduce errors:
  %1</source>
        <translation>此编辑会留下错误：
  %1</translation>
    </message>
    <message>
        <source>Shape inference stopped at an error: %1</source>
        <translation>形状推断因错误而中止：%1</translation>
    </message>
    <message>
        <source>The brackets of `%1` are unbalanced, or contain lists of different lengths.</source>
        <translation>`%1` 的括号未闭合，或其中的列表长度不一。</translation>
    </message>
    <message>
        <source>%1 elements do not match the shape %2. Specify all elements, or one to broadcast.</source>
        <translation>%1 个元素与形状 %2 不符。请给出全部元素，或只给一个用于填充全部。</translation>
    </message>
    <message>
        <source>A constant&apos;s dimensions must be integers, unlike those of `%1`.</source>
        <translation>常量的尺寸必须是数字，而 `%1` 的尺寸不是。</translation>
    </message>
    <message>
        <source>Even without its large tensors, this exceeds protobuf&apos;s limit of 2 GiB.</source>
        <translation>即使不计大张量，也超出了 protobuf 的 2 GiB 上限。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: ONNX text syntax loses precision and metadata. Save as .txtpb, with the readable option, to edit a model manually.</source>
        <translation>无法写入 `%1`：ONNX 自有语法会丢失精度和元数据。若要手动编辑模型，请启用“易读”选项并保存为 .txtpb。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: `.%2` is not a model format. Use .onnx, .txtpb or .json.</source>
        <translation>无法写入 `%1`：模型没有 `.%2` 格式。请使用 .onnx、.txtpb 或 .json。</translation>
    </message>
    <message>
        <source>Cannot write `%1` with external data: it is a link to `%2`, in another directory. Save under that name, or a new one.</source>
        <translation>无法以外部数据方式写入 `%1`：它是指向另一文件夹中 `%2` 的链接。请用该名称或新名称保存。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: even with its weights in external data, it exceeds protobuf&apos;s limit of 2 GiB. Make its string and sparse tensors smaller.</source>
        <translation>无法写入 `%1`：即使将权重存为外部数据，仍超出 protobuf 的 2 GiB 上限。请缩小其字符串张量和稀疏张量。</translation>
    </message>
    <message>
        <source>The model exceeds protobuf&apos;s limit of 2 GiB, so its weights were written to external data.</source>
        <translation>模型超出 protobuf 的 2 GiB 上限，因此权重已存为外部数据。</translation>
    </message>
    <message>
        <source>The model was saved, but cannot be read back. %1</source>
        <translation>模型已保存，但无法重新读取。%1</translation>
    </message>
    <message>
        <source>raw bytes cannot store strings. Use .csv, .npy or .pb.</source>
        <translation>原始字节无法存放字符串。请使用 .csv、.npy 或 .pb。</translation>
    </message>
    <message>
        <source>its size of %1 bytes is not a multiple of the %2 element size. Specify its element type.</source>
        <translation>其 %1 字节不是整数个 %2 元素。请指定其实际的元素类型。</translation>
    </message>
    <message>
        <source>%1 cannot consume `%2`: in its scope, that name is undefined or refers to another value. Rename the value, or choose another.</source>
        <translation>%1 无法读取 `%2`：在它所在的位置，该名称指向另一个值或不存在。请重命名该值，或另选一个。</translation>
    </message>
    <message>
        <source>Cannot inline %1: its function calls itself, or expands to millions of nodes.</source>
        <translation>无法内联 %1：其函数会调用自身，或展开后有数百万个节点。</translation>
    </message>
    <message>
        <source>Cannot rename `%1` to `%2`: another value has that name. Choose another, or rename both at once.</source>
        <translation>无法将 `%1` 重命名为 `%2`：已有同名的值。请换一个名称，或同时重命名两者。</translation>
    </message>
    <message>
        <source>That would create a cycle: %1 would depend on its own output. Connect an upstream value.</source>
        <translation>这会形成环：%1 将依赖自身的结果。请连接更上游的值。</translation>
    </message>
    <message>
        <source>`%1` has %2 axes, and the limit is %3. Reduce its rank.</source>
        <translation>`%1` 有 %2 个轴，上限为 %3。请减少轴数。</translation>
    </message>
    <message>
        <source>it has more than %1 nodes, which is Lapidary&apos;s limit. Export it without unrolling its loops.</source>
        <translation>其节点数超过了 Lapidary 的上限 %1。导出时请不要展开循环。</translation>
    </message>
    <message>
        <source>The size `%1` should be a multiple of %2.</source>
        <translation>尺寸 `%1` 应为 %2 的倍数。</translation>
    </message>
    <message>
        <source>Unknown because an input has an unnamed dynamic dimension.</source>
        <translation>未知，因为某个输入的尺寸既不是数字也不是名称。</translation>
    </message>
    <message>
        <source>Unknown starting at %1, whose output shape depends on the data, not only on the input shapes.</source>
        <translation>自 %1 起未知：该处的形状不仅取决于输入的形状，还取决于数据。</translation>
    </message>
    <message>
        <source>Unknown starting at %1, whose operator Lapidary does not recognize.</source>
        <translation>自 %1 起未知：Lapidary 不认识该算子。</translation>
    </message>
    <message>
        <source>Unknown starting at %1, which has an error.</source>
        <translation>自 %1 起未知：该节点有错误。</translation>
    </message>
    <message>
        <source>Unknown starting at %1, whose shape inference rule does not cover these inputs.</source>
        <translation>自 %1 起未知：其规则无法由这些输入得出形状。</translation>
    </message>
    <message>
        <source>opset %1 does not support its attribute `%2`</source>
        <translation>算子集 %1 没有其属性 `%2`</translation>
    </message>
    <message>
        <source>opset %1 requires its attribute `%2`</source>
        <translation>算子集 %1 需要其属性 `%2`</translation>
    </message>
    <message>
        <source>opset %1 does not support its input `%2`</source>
        <translation>算子集 %1 不支持其输入 `%2`</translation>
    </message>
    <message>
        <source>opset %1 does not support its output `%2`</source>
        <translation>算子集 %1 不支持其输出 `%2`</translation>
    </message>
    <message>
        <source>opset %1 requires an input that it omits</source>
        <translation>算子集 %1 需要一个被它省略的输入</translation>
    </message>
    <message>
        <source>opset %1 does not allow `%2` to be %3</source>
        <translation>算子集 %1 不允许 `%2` 为 %3</translation>
    </message>
    <message>
        <source>opset %1 requires `%2` and `%3` to have the same type</source>
        <translation>算子集 %1 要求 `%2` 和 `%3` 类型相同</translation>
    </message>
    <message>
        <source>the operator was introduced in opset %1</source>
        <translation>该算子自算子集 %1 起才有</translation>
    </message>
    <message>
        <source>the operator is deprecated in opset %1</source>
        <translation>该算子在算子集 %1 中已被撤除</translation>
    </message>
    <message>
        <source>the operator changed its semantics, or was removed</source>
        <translation>该算子的语义已改变，或已被撤除</translation>
    </message>
    <message>
        <source>it normalizes each spatial position separately</source>
        <translation>它对每个位置单独归一化</translation>
    </message>
    <message>
        <source>it upsamples one axis and downsamples another, which round differently</source>
        <translation>它放大一个轴又缩小另一个轴，两者的舍入方式不同</translation>
    </message>
    <message>
        <source>its mode `tf_half_pixel_for_nn` was removed</source>
        <translation>其模式 `tf_half_pixel_for_nn` 已被撤除</translation>
    </message>
    <message>
        <source>Cannot convert to %1. Choose float16 or float32.</source>
        <translation>无法转换为 %1。请选择 float16 或 float32。</translation>
    </message>
    <message>
        <source>`%1` is not an operator of ONNX or of this model. Check its spelling.</source>
        <translation>`%1` 不是 ONNX 或此模型的算子。请检查拼写。</translation>
    </message>
    <message>
        <source>The first model has an input `%1` that the second lacks, so they cannot run on the same inputs.</source>
        <translation>第一个模型有输入 `%1`，而第二个没有，因此无法提供相同的输入。</translation>
    </message>
    <message>
        <source>The reference model accepts `%1` only as %2, and the run has %3. Use the reference model&apos;s sizes.</source>
        <translation>用于比较的模型只接受形状为 %2 的 `%1`，而本次运行为 %3。请让运行使用这些尺寸。</translation>
    </message>
    <message>
        <source>Cannot generate random data for the input `%1`: it has no shape. Provide a shape or a file.</source>
        <translation>输入 `%1` 没有形状，无法生成随机数据。请为其指定形状或文件。</translation>
    </message>
    <message>
        <source>ONNX Runtime returns only tensors and sequences from inside a subgraph or function, and `%1` is %2. Request a value that is computed from it.</source>
        <translation>ONNX Runtime 只能从子图或函数内部取出张量和序列，而 `%1` 是 %2。请选择由它生成的值。</translation>
    </message>
    <message>
        <source>Cannot write the temporary file `%1`: %2.</source>
        <translation>无法写入临时文件 `%1`：%2。</translation>
    </message>
    <message>
        <source>Cannot write the temporary file `%1`: %2. Free some space there, or set TMPDIR to another directory.</source>
        <translation>无法写入临时文件 `%1`：%2。请释放该处的空间，或将 TMPDIR 设为其他文件夹。</translation>
    </message>
    <message>
        <source>Cannot generate random data of type %1 for `%2`. Provide a file.</source>
        <translation>无法为 `%2` 生成 %1 类型的随机数据。请为其指定文件。</translation>
    </message>
    <message>
        <source>Cannot generate random data of shape %1 for `%2`: the limit is %3 elements. Choose smaller sizes.</source>
        <translation>无法为 `%2` 生成形状为 %1 的随机数据：最多 %3 个元素。请选择更小的尺寸。</translation>
    </message>
    <message>
        <source>Cannot create a temporary directory in `%1`. Set TMPDIR to a directory that you can write to.</source>
        <translation>无法在 `%1` 中创建临时文件夹。请将 TMPDIR 设为可写的文件夹。</translation>
    </message>
    <message>
        <source>Cannot write to `%1`.</source>
        <translation>无法写入 `%1`。</translation>
    </message>
    <message>
        <source>The tensors cannot be compared element by element: one is %1 and the other %2.</source>
        <translation>无法逐元素比较这两个张量：一个是 %1，另一个是 %2。</translation>
    </message>
    <message>
        <source>The element type %1 is not supported by this version.</source>
        <translation>此版本不支持元素类型 %1。</translation>
    </message>
    <message>
        <source>The tensor `%1` has dimensions that are negative or too large.</source>
        <translation>张量 `%1` 的维度为负数或过大。</translation>
    </message>
    <message>
        <source>The elements of the tensor `%1` are corrupt.</source>
        <translation>张量 `%1` 的元素已损坏。</translation>
    </message>
    <message>
        <source>The tensor `%1` contains numeric data, but its element type is %2.</source>
        <translation>张量 `%1` 存放的是数字，但其元素类型为 %2。</translation>
    </message>
    <message>
        <source>The tensor `%1` stores its elements in a field that is invalid for %2.</source>
        <translation>张量 `%1` 的元素存放在不适用于 %2 的字段中。</translation>
    </message>
    <message>
        <source>The tensor `%1` has %2 bytes of data, but its type and dimensions require %3.</source>
        <translation>张量 `%1` 有 %2 字节数据，但其类型和维度需要 %3 字节。</translation>
    </message>
    <message>
        <source>The tensor `%1` has %2 strings, but its dimensions require %3.</source>
        <translation>张量 `%1` 有 %2 个字符串，但其维度需要 %3 个。</translation>
    </message>
    <message>
        <source>The element count of the tensor `%1` does not match its dimensions.</source>
        <translation>张量 `%1` 的元素数量与其维度不符。</translation>
    </message>
    <message>
        <source>Max absolute error: %1. Min cosine similarity: %2.</source>
        <translation>最大差值：%1。最低余弦相似度：%2。</translation>
    </message>
    <message>
        <source>%1
%2
Elements: %3</source>
        <translation>%1
%2
元素：%3</translation>
    </message>
    <message>
        <source>Reshape Many Inputs</source>
        <translation>批量更改输入形状</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Inputs named</source>
        <translation>输入名称</translation>
    </message>
    <message>
        <source>past*</source>
        <translation>past*</translation>
    </message>
    <message>
        <source>Such as 1,_,128,_ where _ keeps an axis</source>
        <translation>如 1,_,128,_ 其中 _ 表示该轴不变</translation>
    </message>
    <message>
        <source>Matching inputs</source>
        <translation>匹配的输入</translation>
    </message>
    <message>
        <source>New shape</source>
        <translation>新形状</translation>
    </message>
    <message>
        <source>Type a shape to see its effect.</source>
        <translation>输入形状以查看效果。</translation>
    </message>
    <message>
        <source>Prepare %1</source>
        <translation>准备：%1</translation>
    </message>
    <message>
        <source>Error: %1</source>
        <translation>错误：%1</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>As opened</source>
        <translation>打开时的状态</translation>
    </message>
    <message>
        <source>What the step did</source>
        <translation>此步骤的操作</translation>
    </message>
    <message>
        <source>The changes made by an edit, and its verification result, are shown here.</source>
        <translation>此处显示编辑改写了什么，以及证实到何种程度。</translation>
    </message>
    <message>
        <source>%1 requires scales, positive `K` and `N`, 2 to 8 `bits`, and a `block_size` that is a power of 2 from 16 on.</source>
        <translation>%1 需要缩放系数、为正的 `K` 和 `N`、2 到 8 的 `bits`，以及不小于 16 且为 2 的幂的 `block_size`。</translation>
    </message>
    <message>
        <source>%1 requires `%2` to be %3.</source>
        <translation>%1 要求 `%2` 为 %3。</translation>
    </message>
    <message>
        <source>it would require a size that none of its inputs has.</source>
        <translation>它将需要一个任何输入都没有的尺寸。</translation>
    </message>
    <message>
        <source>%1 cannot be updated: %2</source>
        <translation>无法更新 %1：%2</translation>
    </message>
    <message>
        <source>its attribute `%1` depends on the size, and cannot be symbolic. Use a static size, or an opset in which it is an input.</source>
        <translation>其属性 `%1` 依赖于尺寸，且不能是符号。请使用静态尺寸，或使用将其作为输入的 opset。</translation>
    </message>
    <message>
        <source>is expanded from %1 to %2</source>
        <translation>从 %1 扩展为 %2</translation>
    </message>
    <message>
        <source>Its output has a hard-coded shape that matches the original size.</source>
        <translation>其输出的形状是硬编码的，且与原尺寸一致。</translation>
    </message>
    <message>
        <source>`%1` is a grid of relative coordinates. Its constant channels would keep their values, but may be relative to the size too.</source>
        <translation>`%1` 是相对坐标网格。其常量通道将保持原值，但它们也可能是相对于尺寸的。</translation>
    </message>
    <message>
        <source>had the shape %1, and is regenerated for %2</source>
        <translation>原形状为 %1，现按 %2 重新生成</translation>
    </message>
    <message>
        <source>`%1` has no closed form. If it is a learned table, its leading entries are correct for a smaller size.</source>
        <translation>`%1` 没有闭式表达。如果它是学习得到的表，则其开头的各项对较小尺寸是正确的。</translation>
    </message>
    <message>
        <source>had the shape %1, and is truncated to %2</source>
        <translation>原形状为 %1，现截断为 %2</translation>
    </message>
    <message>
        <source>For %1, `%2` %3.</source>
        <translation>对于 %1，`%2` %3。</translation>
    </message>
    <message>
        <source>was %1 and is now %2</source>
        <translation>原为 %1，现为 %2</translation>
    </message>
    <message>
        <source>A bound equals the original size of another value.</source>
        <translation>某个边界等于另一个值的原尺寸。</translation>
    </message>
    <message>
        <source>It has equal margins, but may crop a fixed size.</source>
        <translation>两侧边距相等，但也可能是裁剪固定尺寸。</translation>
    </message>
    <message>
        <source>Its longest part may be the only one that follows the size.</source>
        <translation>可能只有最长的部分跟随尺寸。</translation>
    </message>
    <message>
        <source>An index is the last one at the original size.</source>
        <translation>某个索引在原尺寸下是最后一个。</translation>
    </message>
    <message>
        <source>An index is near the end at the original size.</source>
        <translation>某个索引在原尺寸下接近末尾。</translation>
    </message>
    <message>
        <source>An index is in the middle at the original size.</source>
        <translation>某个索引在原尺寸下位于中间。</translation>
    </message>
    <message>
        <source>It selects all entries at the original size.</source>
        <translation>它在原尺寸下选取全部元素。</translation>
    </message>
    <message>
        <source>Its trip count equals the original length of an axis that it indexes.</source>
        <translation>其迭代次数等于它所索引的轴的原长度。</translation>
    </message>
    <message>
        <source>Its indices start at the original size of an input.</source>
        <translation>其索引从某个输入的原尺寸开始。</translation>
    </message>
    <message>
        <source>Its indices reach the end of the original size, but have no closed form.</source>
        <translation>其索引到达原尺寸的末尾，但没有闭式表达。</translation>
    </message>
    <message>
        <source>is shifted by %1</source>
        <translation>偏移 %1</translation>
    </message>
    <message>
        <source>selects from each sample of the batch</source>
        <translation>从批次的每个样本中选取</translation>
    </message>
    <message>
        <source>It splits an axis into %1 parts of %2. Either the number of parts follows the size, or it is kept and the parts grow.</source>
        <translation>它把一个轴分成 %1 段，每段长 %2。要么段数跟随尺寸，要么段数不变而每段变长。</translation>
    </message>
    <message>
        <source>is transposed, to move the batch axis</source>
        <translation>经转置以移动批次轴</translation>
    </message>
    <message>
        <source>It scales a sum by a function of the original number of its terms.</source>
        <translation>它用原项数的函数来缩放一个和。</translation>
    </message>
    <message>
        <source>It scales a position by the original size of its axis.</source>
        <translation>它用所在轴的原尺寸来缩放一个位置。</translation>
    </message>
    <message>
        <source>Its constant is a function of the original size of its other operand.</source>
        <translation>其常量是另一操作数原尺寸的函数。</translation>
    </message>
    <message>
        <source>Its constant is a function of the original size of an input.</source>
        <translation>其常量是某个输入原尺寸的函数。</translation>
    </message>
    <message>
        <source>Its constants are functions of the original sizes.</source>
        <translation>其常量是原尺寸的函数。</translation>
    </message>
    <message>
        <source>It combines a size with a constant that equals an original size.</source>
        <translation>它把一个尺寸与等于原尺寸的常量相结合。</translation>
    </message>
    <message>
        <source>Its padding completes the last frame at the original size, but may be fixed.</source>
        <translation>其填充在原尺寸下恰好补全最后一帧，但也可能是固定值。</translation>
    </message>
    <message>
        <source>Its padding equals TensorFlow&apos;s SAME padding at the original size, but may be fixed.</source>
        <translation>其填充在原尺寸下等于 TensorFlow 的 SAME 填充，但也可能是固定的。</translation>
    </message>
    <message>
        <source>For %1, the SAME padding %2 follows the size.</source>
        <translation>对于 %1，SAME 填充 %2 跟随尺寸。</translation>
    </message>
    <message>
        <source>It pads the original size to a multiple of %1.</source>
        <translation>它把原尺寸填充到 %1 的倍数。</translation>
    </message>
    <message>
        <source>Its window divides the original size evenly, as in adaptive pooling.</source>
        <translation>其窗口恰好等分原尺寸，与自适应池化相同。</translation>
    </message>
    <message>
        <source>For %1, the window was %2 and is now %3.</source>
        <translation>对于 %1，窗口原为 %2，现为 %3。</translation>
    </message>
    <message>
        <source>For %1, `output_shape` is replaced with the equivalent padding.</source>
        <translation>对于 %1，`output_shape` 已替换为等效的填充。</translation>
    </message>
    <message>
        <source>Its output size may be fixed, or proportional to its input.</source>
        <translation>其输出尺寸可能是固定的，也可能与输入成比例。</translation>
    </message>
    <message>
        <source>%1 has a float weight between a DequantizeLinear and a QuantizeLinear, so ONNX Runtime rounds it to int8 with one scale. Quantize the weight, or put a Sum before the layer to keep it in float.</source>
        <translation>%1 位于 DequantizeLinear 与 QuantizeLinear 之间且权重为浮点，ONNX Runtime 会用单一缩放因子将其舍入为 int8。请量化该权重，或在该层之前放置 Sum 以保持浮点。</translation>
    </message>
    <message>
        <source>%1 has a block size above 256, for which ONNX Runtime can compute wrong values. Quantize with a smaller one.</source>
        <translation>%1 的块大小超过 256，ONNX Runtime 可能算出错误的值。请用更小的块量化。</translation>
    </message>
    <message>
        <source>%1 has a weight that ONNX Runtime dequantizes on every run. Use a block size that is a power of two from 16, and one consumer.</source>
        <translation>%1 的权重会在每次运行时被 ONNX Runtime 反量化。请使用不小于 16 的 2 的幂作为块大小，且只有一个使用者。</translation>
    </message>
    <message>
        <source>%1 runs in float, because only its weight is quantized. Quantize its input too.</source>
        <translation>%1 只有权重被量化，因此以浮点运行。请同时量化其输入。</translation>
    </message>
    <message>
        <source>%1 runs in float on ONNX Runtime&apos;s CPU provider, which has no integer kernel for it. Keep it in float for that target.</source>
        <translation>ONNX Runtime 的 CPU 提供程序没有相应的整数内核，%1 以浮点运行。对该目标请将其保留为浮点。</translation>
    </message>
    <message>
        <source>%1 runs in float on ONNX Runtime&apos;s CPU provider, because a QuantizeLinear is not the only consumer of its output. Add one for that target.</source>
        <translation>%1 的输出并非只由一个 QuantizeLinear 使用，因此在 ONNX Runtime 的 CPU 提供程序上以浮点运行。对该目标请添加一个。</translation>
    </message>
    <message>
        <source>%1 runs in float on ONNX Runtime&apos;s CPU provider, because the range after its Relu does not start at 0. Use uint8 with zero point 0 for that target.</source>
        <translation>%1 的 Relu 之后的范围不从 0 开始，因此在 ONNX Runtime 的 CPU 提供程序上以浮点运行。对该目标请使用零点为 0 的 uint8。</translation>
    </message>
    <message>
        <source>%1 may run in float on x86 processors, because its int8 input has several consumers. Use uint8 activations for that target.</source>
        <translation>%1 的 int8 输入有多个使用者，在 x86 处理器上可能以浮点运行。对该目标请使用 uint8 激活值。</translation>
    </message>
    <message>
        <source>Further such layers: %1.</source>
        <translation>其他同类层：%1 个。</translation>
    </message>
    <message>
        <source>Cannot use a temporary file in `%1`: %2. Free some space there, or set TMPDIR to another directory.</source>
        <translation>无法使用 `%1` 中的临时文件：%2。请释放空间，或将 TMPDIR 设为其他目录。</translation>
    </message>
    <message>
        <source>  %1 at %2: %3.</source>
        <translation>  %1（%2）：%3。</translation>
    </message>
    <message>
        <source>  %1 at %2 and %3 more: %4.</source>
        <translation>  %1（%2 及另外 %3 个）：%4。</translation>
    </message>
    <message>
        <source>Near matches that were not fused: %1</source>
        <translation>接近模式但未融合的位置：%1</translation>
    </message>
    <message>
        <source>There is nothing to fuse.</source>
        <translation>没有可融合的内容。</translation>
    </message>
    <message>
        <source>Fused from %1 nodes to %2.</source>
        <translation>融合后节点数从 %1 变为 %2。</translation>
    </message>
    <message>
        <source>Opset %1 would allow more: %2.</source>
        <translation>opset %1 还可以融合：%2。</translation>
    </message>
    <message>
        <source>The accuracy was not measured.</source>
        <translation>未测量精度。</translation>
    </message>
    <message>
        <source>Output SQNR: %1. Samples measured: %2.</source>
        <translation>输出 SQNR：%1。测量的样本数：%2。</translation>
    </message>
    <message>
        <source>Output SQNR: %1, on random inputs.</source>
        <translation>输出 SQNR：%1（随机输入）。</translation>
    </message>
    <message>
        <source>Latency on this CPU, summed over parts of the model: from %1 to %2.</source>
        <translation>此 CPU 上的延迟（模型各部分之和）：从 %1 到 %2。</translation>
    </message>
    <message>
        <source>Latency on this CPU: from %1 to %2.</source>
        <translation>此 CPU 上的延迟：从 %1 到 %2。</translation>
    </message>
    <message>
        <source>The quantized model is slower on this CPU. Benchmark it on the target.</source>
        <translation>量化后的模型在此 CPU 上更慢。请在目标设备上做基准测试。</translation>
    </message>
    <message>
        <source>Kept in float, because %1: %2.</source>
        <translation>保留为浮点（%1）：%2。</translation>
    </message>
    <message>
        <source>Quantized %1 of %2 layers, with %3% of the MACs.</source>
        <translation>已量化 %2 层中的 %1 层，占 MAC 的 %3%。</translation>
    </message>
    <message>
        <source>File size: from %1 to %2.</source>
        <translation>文件大小：从 %1 到 %2。</translation>
    </message>
    <message>
        <source>Layers kept in float, because they add the most error per MAC: %1</source>
        <translation>因每 MAC 误差最大而保留为浮点的层：%1</translation>
    </message>
    <message>
        <source>Cannot quantize to `%1`. Choose int8, int8-dynamic or int4.</source>
        <translation>无法量化为 `%1`。请选择 int8、int8-dynamic 或 int4。</translation>
    </message>
    <message>
        <source>Cannot quantize for the target `%1`. Choose among these: %2.</source>
        <translation>无法为目标 `%1` 量化。请从以下选择：%2。</translation>
    </message>
    <message>
        <source>The target `%1` has no dynamic quantization. Choose int8.</source>
        <translation>目标 `%1` 不支持动态量化。请选择 int8。</translation>
    </message>
    <message>
        <source>The block size is %1. Choose 16, 32, 64, 128 or 256.</source>
        <translation>块大小为 %1。请选择 16、32、64、128 或 256。</translation>
    </message>
    <message>
        <source>The float share is %1. It must be a fraction from 0 to 1.</source>
        <translation>浮点占比为 %1。它必须是 0 到 1 之间的小数。</translation>
    </message>
    <message>
        <source>The model is already quantized: it has %1. Start from the float model.</source>
        <translation>模型已经量化：其中有 %1。请从浮点模型开始。</translation>
    </message>
    <message>
        <source>int8 needs samples of the input `%1`, to calibrate its ranges. Provide a directory of typical samples, or choose int8-dynamic or int4, which need none.</source>
        <translation>int8 需要输入 `%1` 的样本来校准范围。请提供典型样本的目录，或选择不需要样本的 int8-dynamic 或 int4。</translation>
    </message>
    <message>
        <source>The quantized model does not run. %1</source>
        <translation>量化后的模型无法运行。%1</translation>
    </message>
    <message>
        <source>There is no Conv, Gemm or MatMul left to quantize.</source>
        <translation>没有剩余可量化的 Conv、Gemm 或 MatMul。</translation>
    </message>
    <message>
        <source>`%1` reaches an SQNR of %2 with %3 of %4 layers quantized, and %5 is required. Lower the minimum SQNR, allow a larger float share, or provide typical samples.</source>
        <translation>量化 %4 层中的 %3 层时，`%1` 的 SQNR 为 %2，而要求为 %5。请降低最小 SQNR、允许更大的浮点占比，或提供典型样本。</translation>
    </message>
    <message>
        <source>Cannot start the command `%1`: %2. Give the path of a program; no shell is involved.</source>
        <translation>无法启动命令 `%1`：%2。请给出程序的路径；不会使用 shell。</translation>
    </message>
    <message>
        <source>The command failed on every candidate. If it fails for another reason, require a text in its output.</source>
        <translation>命令在所有候选模型上都失败了。如果失败另有原因，请指定其输出必须包含的文本。</translation>
    </message>
    <message>
        <source>The command `%1` timed out after %2 s on the whole model. Increase the timeout with --timeout, or in Tools &gt; Runtime.</source>
        <translation>命令 `%1` 在整个模型上运行 %2 秒后超时。请用 --timeout 或在“工具 &gt; 运行时”中增大超时时间。</translation>
    </message>
    <message>
        <source>The command `%1` succeeds on the whole model, so there is nothing to reduce. It must exit with a non-zero code.</source>
        <translation>命令 `%1` 在整个模型上成功，因此无需缩减。它必须以非零代码退出。</translation>
    </message>
    <message>
        <source>The command `%1` fails on the whole model, but the end of its output does not contain `%2`. It printed: %3</source>
        <translation>命令 `%1` 在整个模型上失败，但其输出末尾不包含 `%2`。它输出了：%3</translation>
    </message>
    <message>
        <source>The command timed out on some candidates, which count as passing.</source>
        <translation>命令在部分候选模型上超时，这些按通过计。</translation>
    </message>
    <message>
        <source>ONNX Runtime cannot compute `%1`, so its saved value is random.</source>
        <translation>ONNX Runtime 无法计算 `%1`，因此保存的值是随机的。</translation>
    </message>
    <message>
        <source>The command is missing. Give a program and its arguments, with {} for the model&apos;s path.</source>
        <translation>缺少命令。请给出程序及其参数，用 {} 表示模型路径。</translation>
    </message>
    <message>
        <source>The command has no argument {}, so it would not read the candidates. Write {} for the model&apos;s path.</source>
        <translation>命令没有参数 {}，因此不会读取候选模型。请用 {} 表示模型路径。</translation>
    </message>
    <message>
        <source>The command still fails on `%1`. Nodes: %2. Trials: %3. Its input values are in `%4`.</source>
        <translation>命令在 `%1` 上仍然失败。节点数：%2。尝试次数：%3。其输入值位于 `%4`。</translation>
    </message>
    <message>
        <source>its constants make it differ from `%1` by up to %2</source>
        <translation>其常量使它与 `%1` 最多相差 %2</translation>
    </message>
    <message>
        <source>runtimes do not compute `%1` in float64</source>
        <translation>运行时不以 float64 计算 `%1`</translation>
    </message>
    <message>
        <source>its parameters would overflow %1</source>
        <translation>其参数会溢出 %1</translation>
    </message>
    <message>
        <source>There is no fusion pattern `%1`. Choose among these: %2.</source>
        <translation>没有融合模式 `%1`。请从以下选择：%2。</translation>
    </message>
    <message>
        <source>the intermediate value `%1` is an output</source>
        <translation>中间值 `%1` 是输出</translation>
    </message>
    <message>
        <source>%1 also consumes the intermediate value `%2`</source>
        <translation>%1 也使用中间值 `%2`</translation>
    </message>
    <message>
        <source>it normalizes other axes than the last ones</source>
        <translation>它归一化的不是最后几个轴</translation>
    </message>
    <message>
        <source>the size of the normalized axes is not static</source>
        <translation>归一化轴的大小不是静态的</translation>
    </message>
    <message>
        <source>the operator would compute the variance in float32</source>
        <translation>该算子会以 float32 计算方差</translation>
    </message>
    <message>
        <source>it does not normalize the last axis</source>
        <translation>它归一化的不是最后一个轴</translation>
    </message>
    <message>
        <source>its operands do not have the same batch and heads</source>
        <translation>其操作数的批次和头不一致</translation>
    </message>
    <message>
        <source>its operands have different types, or float64</source>
        <translation>其操作数类型不同，或为 float64</translation>
    </message>
    <message>
        <source>Attention, from MatMul, Softmax and MatMul</source>
        <translation>Attention（来自 MatMul、Softmax 和 MatMul）</translation>
    </message>
    <message>
        <source>Gelu, from its Erf or Tanh form</source>
        <translation>Gelu（来自 Erf 或 Tanh 形式）</translation>
    </message>
    <message>
        <source>Gemm, from a MatMul of matrices and Add</source>
        <translation>Gemm（来自矩阵的 MatMul 和 Add）</translation>
    </message>
    <message>
        <source>GroupNormalization, from InstanceNormalization</source>
        <translation>GroupNormalization（来自 InstanceNormalization）</translation>
    </message>
    <message>
        <source>HardSigmoid, from Add, Clip and Div</source>
        <translation>HardSigmoid（来自 Add、Clip 和 Div）</translation>
    </message>
    <message>
        <source>HardSwish, or below opset 14 HardSigmoid and Mul</source>
        <translation>HardSwish（opset 低于 14 时为 HardSigmoid 和 Mul）</translation>
    </message>
    <message>
        <source>its padding would not receive the constant that is added before it</source>
        <translation>其填充部分不会加上之前相加的常量</translation>
    </message>
    <message>
        <source>BatchNormalization, Mul and Add into the next layer</source>
        <translation>将 BatchNormalization、Mul 和 Add 并入下一层</translation>
    </message>
    <message>
        <source>LayerNormalization, from a mean and a variance</source>
        <translation>LayerNormalization（来自均值和方差）</translation>
    </message>
    <message>
        <source>Mish, from Softplus, Tanh and Mul</source>
        <translation>Mish（来自 Softplus、Tanh 和 Mul）</translation>
    </message>
    <message>
        <source>it is in training mode, or its parameters are not finite constants</source>
        <translation>它处于训练模式，或其参数不是有限常量</translation>
    </message>
    <message>
        <source>its weight or its bias is not a constant</source>
        <translation>其权重或偏置不是常量</translation>
    </message>
    <message>
        <source>BatchNormalization, Mul and Add into the previous layer</source>
        <translation>将 BatchNormalization、Mul 和 Add 并入上一层</translation>
    </message>
    <message>
        <source>it does not pad with zeros</source>
        <translation>它不是用零填充</translation>
    </message>
    <message>
        <source>its `pads` are computed</source>
        <translation>其 `pads` 是计算得到的</translation>
    </message>
    <message>
        <source>it crops, or pads the batch or the channels</source>
        <translation>它进行裁剪，或填充批次或通道</translation>
    </message>
    <message>
        <source>its `auto_pad` depends on the padded size</source>
        <translation>其 `auto_pad` 取决于填充后的大小</translation>
    </message>
    <message>
        <source>Pad into the Conv after it</source>
        <translation>将 Pad 并入其后的 Conv</translation>
    </message>
    <message>
        <source>RMSNormalization, from a mean of squares</source>
        <translation>RMSNormalization（来自均方）</translation>
    </message>
    <message>
        <source>its tables are not known to have one angle for each pair</source>
        <translation>无法确定其表中每一对只有一个角度</translation>
    </message>
    <message>
        <source>its tables differ between heads</source>
        <translation>其表在各头之间不同</translation>
    </message>
    <message>
        <source>RotaryEmbedding, half-split or interleaved</source>
        <translation>RotaryEmbedding（对半或交错）</translation>
    </message>
    <message>
        <source>Swish, from Sigmoid and Mul</source>
        <translation>Swish（来自 Sigmoid 和 Mul）</translation>
    </message>
    <message>
        <source>Transposes that cancel across elementwise nodes</source>
        <translation>跨逐元素节点相互抵消的 Transpose</translation>
    </message>
    <message>
        <source>they do not compute in float32</source>
        <translation>不以 float32 计算</translation>
    </message>
    <message>
        <source>only int8 quantizes convolutions</source>
        <translation>只有 int8 会量化卷积</translation>
    </message>
    <message>
        <source>their weight is computed, or a caller can override it</source>
        <translation>权重是计算得到的，或可被调用方覆盖</translation>
    </message>
    <message>
        <source>their weight is not a matrix</source>
        <translation>权重不是矩阵</translation>
    </message>
    <message>
        <source>the target has no integer kernel for them</source>
        <translation>目标没有相应的整数内核</translation>
    </message>
    <message>
        <source>they are in a subgraph</source>
        <translation>位于子图中</translation>
    </message>
    <message>
        <source>their first operand is a constant</source>
        <translation>第一个操作数是常量</translation>
    </message>
    <message>
        <source>their bias or their attributes have no integer form</source>
        <translation>偏置或属性没有整数形式</translation>
    </message>
    <message>
        <source>their values are not finite on the samples</source>
        <translation>在样本上的值不是有限的</translation>
    </message>
    <message>
        <source>their output channels have too different ranges for one scale</source>
        <translation>输出通道的范围差异太大，无法共用一个缩放因子</translation>
    </message>
    <message>
        <source>their parameters are not finite</source>
        <translation>参数不是有限的</translation>
    </message>
    <message>
        <source>Raising the opset, simplifying and fusing change the output `%1` (%2). Apply them one at a time to find the cause.</source>
        <translation>提升 opset、简化和融合改变了输出 `%1`（%2）。请逐个应用以查找原因。</translation>
    </message>
    <message>
        <source>The images were passed as values from 0 to 255. If the model expects normalized ones, set the mean and the deviation, and quantize again.</source>
        <translation>图像以 0 到 255 的值传入。如果模型需要归一化的值，请设置均值和标准差后重新量化。</translation>
    </message>
    <message>
        <source>The sample `%1` has NaN or infinity in the input `%2`. Remove or correct it.</source>
        <translation>样本 `%1` 的输入 `%2` 中有 NaN 或无穷大。请删除或更正它。</translation>
    </message>
    <message>
        <source>Layers can be compared only at a batch size that both models accept. Use the reference model&apos;s sizes.</source>
        <translation>只能在两个模型都接受的批大小下比较各层。请使用参考模型的大小。</translation>
    </message>
    <message>
        <source>The local errors could not be measured. %1</source>
        <translation>无法测量局部误差。%1</translation>
    </message>
    <message>
        <source>The two models have no floating-point values that match in name or structure, and in shape. Compare a model with an edited copy of it.</source>
        <translation>两个模型中没有名称或结构以及形状相匹配的浮点值。请将模型与其编辑后的副本比较。</translation>
    </message>
    <message>
        <source>`%1` is larger than %2. Choose a text file with one label on each line.</source>
        <translation>`%1` 大于 %2。请选择每行一个标签的文本文件。</translation>
    </message>
    <message>
        <source>`%1` is not UTF-8 text. Save it in that encoding, with one label on each line.</source>
        <translation>`%1` 不是 UTF-8 文本。请以该编码保存，每行一个标签。</translation>
    </message>
    <message>
        <source>`%1` has no labels. Write one on each line.</source>
        <translation>`%1` 中没有标签。请每行写一个。</translation>
    </message>
    <message>
        <source>The model cannot run with %1: %2</source>
        <translation>模型无法在 %1 下运行：%2</translation>
    </message>
    <message>
        <source>Resize `%1` to %2, or pad it to %3.</source>
        <translation>请将 `%1` 缩放到 %2，或填充到 %3。</translation>
    </message>
    <message>
        <source>Provide inputs of other sizes.</source>
        <translation>请提供其他大小的输入。</translation>
    </message>
    <message>
        <source>exact</source>
        <translation>完全一致</translation>
    </message>
    <message>
        <source>Current model</source>
        <translation>当前模型</translation>
    </message>
    <message>
        <source>The model has no input with the shape of an image. Open its outputs from the Run panel instead.</source>
        <translation>模型没有图像形状的输入。请改从运行面板打开其输出。</translation>
    </message>
    <message>
        <source>Choose a label file to read these classes as text.</source>
        <translation>选择标签文件即可将这些类别读作文本。</translation>
    </message>
    <message>
        <source>Boxes above the threshold: %1</source>
        <translation>高于阈值的框：%1</translation>
    </message>
    <message>
        <source>The outputs do not look like classes, boxes, a mask or text. Open them from the Run panel instead.</source>
        <translation>输出看起来不是类别、框、掩码或文本。请改从运行面板打开。</translation>
    </message>
    <message>
        <source>The mask is empty.</source>
        <translation>掩码为空。</translation>
    </message>
    <message>
        <source>Mask area by class: %1</source>
        <translation>各类别的掩码面积：%1</translation>
    </message>
    <message>
        <source>The Run panel&apos;s inputs</source>
        <translation>运行面板的输入</translation>
    </message>
    <message>
        <source>MACs: %1. Activations: %2.</source>
        <translation>MAC：%1。激活值：%2。</translation>
    </message>
    <message>
        <source>At %1</source>
        <translation>当 %1 时</translation>
    </message>
    <message>
        <source>`%1` is in the coordinates of the raw image.</source>
        <translation>`%1` 使用原始图像的坐标。</translation>
    </message>
    <message>
        <source>`%1` is %2. Choose an output that has floating-point scores and a known rank.</source>
        <translation>`%1` 是 %2。请选择具有浮点得分且秩已知的输出。</translation>
    </message>
    <message>
        <source>The count is %1, and the output has %2 classes. Choose from 1 to that number.</source>
        <translation>数量为 %1，而输出有 %2 个类别。请在 1 到该数之间选择。</translation>
    </message>
    <message>
        <source>The output is %1, but a detector&apos;s has a batch, channels and anchors. Choose another output.</source>
        <translation>输出为 %1，但检测器的输出应有批次、通道和锚点。请选择其他输出。</translation>
    </message>
    <message>
        <source>The output is %1, which may have its anchors before its channels. Specify the layout: anchors-channels or channels-anchors.</source>
        <translation>输出为 %1，其锚点可能在通道之前。请指定布局：anchors-channels 或 channels-anchors。</translation>
    </message>
    <message>
        <source>The output is %1, which does not have 4 box coordinates and the class scores. Check the layout options.</source>
        <translation>输出为 %1，其中没有 4 个框坐标和类别得分。请检查布局选项。</translation>
    </message>
    <message>
        <source>a fraction from 0 to 1</source>
        <translation>0 到 1 之间的小数</translation>
    </message>
    <message>
        <source>positive</source>
        <translation>正数</translation>
    </message>
    <message>
        <source>a width and a height</source>
        <translation>宽度和高度</translation>
    </message>
    <message>
        <source>Add non-maximum suppression</source>
        <translation>添加非极大值抑制</translation>
    </message>
    <message>
        <source>Return the best %1 classes</source>
        <translation>返回最佳的 %1 个类别</translation>
    </message>
    <message>
        <source>Specify the output to process: %1.</source>
        <translation>请指定要处理的输出：%1。</translation>
    </message>
    <message>
        <source>The model already has an input or output `%1`. Rename it first.</source>
        <translation>模型已有名为 `%1` 的输入或输出。请先将其重命名。</translation>
    </message>
    <message>
        <source>Overridable weights that became constants: %1</source>
        <translation>已变为常量的可覆盖权重：%1</translation>
    </message>
    <message>
        <source>Converted %1 values to %2, also among the inputs and outputs.</source>
        <translation>已将 %1 值转换为 %2，包括输入和输出。</translation>
    </message>
    <message>
        <source>Replaced the nodes that the target lacks or miscomputes. %1</source>
        <translation>已替换目标缺少或会算错的节点。%1</translation>
    </message>
    <message>
        <source>replaces it with %1</source>
        <translation>将其替换为 %1</translation>
    </message>
    <message>
        <source>converts it</source>
        <translation>将其转换</translation>
    </message>
    <message>
        <source>eliminates it</source>
        <translation>将其消除</translation>
    </message>
    <message>
        <source>`%1` is %2</source>
        <translation>`%1` 是 %2</translation>
    </message>
    <message>
        <source>%1 needs static shapes, but %2. Specify the sizes, as in --input NAME=1,3,224,224 or --dim N=1.</source>
        <translation>%1 需要静态形状，但 %2。请指定大小，例如 --input NAME=1,3,224,224 或 --dim N=1。</translation>
    </message>
    <message>
        <source>No fix for %1 exists for these violations: %2</source>
        <translation>针对 %1 无法修复的违规项：%2</translation>
    </message>
    <message>
        <source>A split there leaves %1 nodes for the device and %2 for the host. Write each with --part device and --part host, or keep the violations with --part whole.</source>
        <translation>在此处拆分后，设备有 %1 个节点，主机有 %2 个。请用 --part device 和 --part host 分别写出，或用 --part whole 保留违规项。</translation>
    </message>
    <message>
        <source>To apply the other fixes, use --part whole.</source>
        <translation>要应用其他修复，请使用 --part whole。</translation>
    </message>
    <message>
        <source>The whole model fits the target, so it has no host part.</source>
        <translation>整个模型都符合目标，因此没有主机部分。</translation>
    </message>
    <message>
        <source>The model cannot be split: no node would be left for the device.</source>
        <translation>无法拆分模型：设备上将不剩任何节点。</translation>
    </message>
    <message>
        <source>This part runs first. It takes %1, and returns %2.</source>
        <translation>此部分先运行。它接收 %1，并返回 %2。</translation>
    </message>
    <message>
        <source>This part runs second. It takes %1, and returns %2.</source>
        <translation>此部分后运行。它接收 %1，并返回 %2。</translation>
    </message>
    <message>
        <source>Prepare the device part for %1</source>
        <translation>为 %1 准备设备部分</translation>
    </message>
    <message>
        <source>Prepare the host part for %1</source>
        <translation>为 %1 准备主机部分</translation>
    </message>
    <message>
        <source>Prepare for %1</source>
        <translation>为 %1 准备</translation>
    </message>
    <message>
        <source>Violations that remain: %1. The first: %2</source>
        <translation>剩余违规项：%1。第一项：%2</translation>
    </message>
    <message>
        <source>The model fits %1.</source>
        <translation>模型符合 %1。</translation>
    </message>
    <message>
        <source>The model fits %1, whose limits are untested.</source>
        <translation>模型符合 %1，但其限制未经测试。</translation>
    </message>
    <message>
        <source>Version: %1.</source>
        <translation>版本：%1。</translation>
    </message>
    <message>
        <source>Limits: %1.</source>
        <translation>限制：%1。</translation>
    </message>
    <message>
        <source>Source: %1.</source>
        <translation>来源：%1。</translation>
    </message>
    <message>
        <source>These limits have not been tested against the target itself.</source>
        <translation>这些限制尚未在目标本身上测试。</translation>
    </message>
    <message>
        <source>The output of %1 is padded with zeros to %2.</source>
        <translation>%1 的输出用零填充到 %2。</translation>
    </message>
    <message>
        <source>Its output returns to an earlier length at the original size, but can now be shorter. If the source code pads it with zeros in that case, the export does not show it.</source>
        <translation>在原始尺寸下，其输出会恢复到先前的长度，但现在可能更短。如果源代码在这种情况下用零填充，导出的模型不会体现这一点。</translation>
    </message>
    <message>
        <source>It may be a position relative to the end of a cache.</source>
        <translation>它可能是相对于缓存末尾的位置。</translation>
    </message>
    <message>
        <source>started at %1, and now starts at %2</source>
        <translation>原从 %1 开始，现从 %2 开始</translation>
    </message>
    <message>
        <source>`%1` may encode the position after the original cache, and cannot be computed for another one.</source>
        <translation>`%1` 可能编码了原缓存之后的位置，无法为其他长度计算。</translation>
    </message>
</context>
<context>
    <name>lapidary::ActivityBar</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>lapidary::AmbiguousConstantsView</name>
    <message>
        <source>Accept All</source>
        <translation>全部接受</translation>
    </message>
    <message>
        <source>Applies the change with the proposed value of each constant that you have not chosen to keep</source>
        <translation>对未选择保持的每个常量使用建议值，并应用更改</translation>
    </message>
    <message>
        <source>May depend on the size: %1</source>
        <translation>可能依赖于尺寸：%1</translation>
    </message>
    <message>
        <source>Follow</source>
        <translation>跟随</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保持</translation>
    </message>
</context>
<context>
    <name>lapidary::AxesSection</name>
    <message>
        <source>Axes</source>
        <translation>轴</translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Colour</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Tiles</source>
        <translation>平铺</translation>
    </message>
    <message>
        <source>Role of axis %1</source>
        <translation>轴 %1 的用途</translation>
    </message>
    <message>
        <source>Index on axis %1</source>
        <translation>轴 %1 上的位置</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
</context>
<context>
    <name>lapidary::BenchmarkPage</name>
    <message>
        <source>Benchmark</source>
        <translation>基准测试</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>95th percentile</source>
        <translation>第 95 百分位</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>峰值内存</translation>
    </message>
    <message>
        <source>File size</source>
        <translation>文件大小</translation>
    </message>
    <message>
        <source>Executed nodes</source>
        <translation>执行的节点</translation>
    </message>
    <message>
        <source>Benchmark of %1</source>
        <translation>%1 的基准测试</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>All cores</source>
        <translation>所有核心</translation>
    </message>
    <message>
        <source>Provider: %1</source>
        <translation>提供程序：%1</translation>
    </message>
    <message>
        <source>Run Again</source>
        <translation>再次运行</translation>
    </message>
    <message>
        <source>Benchmarking</source>
        <translation>正在进行基准测试</translation>
    </message>
    <message>
        <source>Executed graph: %1</source>
        <translation>实际执行的图：%1</translation>
    </message>
    <message>
        <source>%1 against %2: %3.</source>
        <translation>%1 相对于 %2：%3。</translation>
    </message>
    <message>
        <source>Nodes of %1 that fall back to the CPU: %2.</source>
        <translation>%1 中回退到 CPU 的节点：%2。</translation>
    </message>
</context>
<context>
    <name>lapidary::Breadcrumb</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Groups around the selection</source>
        <translation>所选内容所在的分组</translation>
    </message>
</context>
<context>
    <name>lapidary::ChangesPanel</name>
    <message>
        <source>Changes</source>
        <translation>更改</translation>
    </message>
    <message>
        <source>Next Change</source>
        <translation>下一处更改</translation>
    </message>
    <message>
        <source>Previous Change</source>
        <translation>上一处更改</translation>
    </message>
    <message>
        <source>Export Changes</source>
        <translation>导出更改</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Names</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>As CSV…</source>
        <translation>导出为 CSV…</translation>
    </message>
    <message>
        <source>CSV (*.csv)</source>
        <translation>CSV (*.csv)</translation>
    </message>
    <message>
        <source>As JSON…</source>
        <translation>导出为 JSON…</translation>
    </message>
    <message>
        <source>JSON (*.json)</source>
        <translation>JSON (*.json)</translation>
    </message>
    <message>
        <source>Comparing… %1%</source>
        <translation>正在比较… %1%</translation>
    </message>
    <message>
        <source>Kind of change</source>
        <translation>更改类别</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Filter changes</source>
        <translation>筛选更改</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在比较…</translation>
    </message>
    <message>
        <source>No differences.</source>
        <translation>没有差异。</translation>
    </message>
    <message>
        <source>No change matches the filter.</source>
        <translation>没有符合筛选条件的更改。</translation>
    </message>
    <message>
        <source>Changes: %1</source>
        <translation>更改：%1</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>更改前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>更改后</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
</context>
<context>
    <name>lapidary::ColoursSection</name>
    <message>
        <source>Colours</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Map</source>
        <translation>色图</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>Grey</source>
        <translation>灰度</translation>
    </message>
    <message>
        <source>RGB</source>
        <translation>RGB</translation>
    </message>
    <message>
        <source>BGR</source>
        <translation>BGR</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Minimum to maximum</source>
        <translation>最小值到最大值</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>Lowest value</source>
        <translation>下限</translation>
    </message>
    <message>
        <source>Highest value</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>From, to</source>
        <translation>起止</translation>
    </message>
</context>
<context>
    <name>lapidary::CommandPalette</name>
    <message>
        <source>Find a Command</source>
        <translation>查找命令</translation>
    </message>
    <message>
        <source>Type some words of a command</source>
        <translation>输入命令关键词</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
</context>
<context>
    <name>lapidary::ComparePage</name>
    <message>
        <source>&amp;Verify on Random Inputs</source>
        <translation>用随机输入验证(&amp;V)</translation>
    </message>
    <message>
        <source>Swap Sides</source>
        <translation>交换两侧</translation>
    </message>
    <message>
        <source>Verify</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>Running both models…</source>
        <translation>正在运行两个模型…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>lapidary::ConversionQueue</name>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Converting… %1%</source>
        <translation>正在转换… %1%</translation>
    </message>
    <message>
        <source>Skipped: `%1` exists.</source>
        <translation>已跳过：`%1` 已存在。</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Convert to</source>
        <translation>转换为</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
</context>
<context>
    <name>lapidary::ConverterPage</name>
    <message>
        <source>Convert</source>
        <translation>转换</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>&amp;Add Files…</source>
        <translation>添加文件(&amp;A)…</translation>
    </message>
    <message>
        <source>Conver&amp;t</source>
        <translation>转换(&amp;T)</translation>
    </message>
    <message>
        <source>Converted: %1. Not converted: %2.</source>
        <translation>已转换：%1。未转换：%2。</translation>
    </message>
    <message>
        <source>Files to convert</source>
        <translation>要转换的文件</translation>
    </message>
    <message>
        <source>Add Files…</source>
        <translation>添加文件…</translation>
    </message>
    <message>
        <source>Save in</source>
        <translation>保存到</translation>
    </message>
    <message>
        <source>Drop files or a directory here.

Tensors convert between .pb, .npy, .csv, .png, raw bytes and text.
An image converts to a model input tensor.
A model converts between binary, text and JSON, or its weights can be exported.</source>
        <translation>将文件或文件夹拖放到此处。

张量可在 .pb、.npy、.csv、.png、原始字节和文本之间转换。
照片可转为模型的输入。
模型可在二进制、文本和 JSON 之间转换，也可导出权重。</translation>
    </message>
    <message>
        <source>Converted: %1. Drag a row out to copy its output, or double-click to open it.</source>
        <translation>已转换：%1。拖出某行即可取得其结果，双击可打开。</translation>
    </message>
    <message>
        <source>Add Directory…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>Each file&apos;s own directory</source>
        <translation>各文件所在的文件夹</translation>
    </message>
    <message>
        <source>Another directory…</source>
        <translation>其他文件夹…</translation>
    </message>
    <message>
        <source>Add Directory</source>
        <translation>添加文件夹</translation>
    </message>
    <message>
        <source>There are no models or tensors in `%1`.</source>
        <translation>`%1` 中没有模型或张量。</translation>
    </message>
    <message>
        <source>Add Files</source>
        <translation>添加文件</translation>
    </message>
    <message>
        <source>Save In</source>
        <translation>保存到</translation>
    </message>
    <message>
        <source>`%1` exists already.</source>
        <translation>`%1` 已存在。</translation>
    </message>
    <message>
        <source>`%1` and %2 more exist already.</source>
        <translation>`%1` 及另外 %2 个文件已存在。</translation>
    </message>
    <message>
        <source>Keep Both</source>
        <translation>保留两者</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Converting</source>
        <translation>正在转换</translation>
    </message>
    <message>
        <source>Files are still being converted. Stop?</source>
        <translation>文件仍在转换中。要停止吗？</translation>
    </message>
</context>
<context>
    <name>lapidary::CostsPanel</name>
    <message>
        <source>Costs</source>
        <translation>开销</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>MACs</source>
        <translation>MAC</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>激活值</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Measure Time</source>
        <translation>测量时间</translation>
    </message>
</context>
<context>
    <name>lapidary::DeployPage</name>
    <message>
        <source>The target needs static shapes. Enter the sizes:</source>
        <translation>目标需要静态形状。请输入大小：</translation>
    </message>
    <message>
        <source>&amp;Prepare</source>
        <translation>准备(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Quantize…</source>
        <translation>量化(&amp;Q)…</translation>
    </message>
    <message>
        <source>Violations</source>
        <translation>违规项</translation>
    </message>
    <message>
        <source>Before and after</source>
        <translation>前后对比</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>之后</translation>
    </message>
    <message>
        <source>Deploy %1</source>
        <translation>部署 %1</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>%1:</source>
        <translation>%1：</translation>
    </message>
    <message>
        <source>1. Choose the target</source>
        <translation>1. 选择目标</translation>
    </message>
    <message>
        <source>2. Choose the inputs</source>
        <translation>2. 选择输入</translation>
    </message>
    <message>
        <source>Each step is verified on the samples, or else on random inputs.</source>
        <translation>每一步都会用样本验证；没有样本时使用随机输入。</translation>
    </message>
    <message>
        <source>3. Prepare the model</source>
        <translation>3. 准备模型</translation>
    </message>
    <message>
        <source>4. Quantize it, if you like</source>
        <translation>4. 量化（可选）</translation>
    </message>
    <message>
        <source>5. Save the result</source>
        <translation>5. 保存结果</translation>
    </message>
    <message>
        <source>The recipe repeats these steps on the next export.</source>
        <translation>配方会在下次导出时重复这些步骤。</translation>
    </message>
    <message>
        <source>This target has no quantization scheme.</source>
        <translation>此目标没有量化方案。</translation>
    </message>
    <message>
        <source>Planning…</source>
        <translation>正在规划…</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Enter the input sizes to see the plan.</source>
        <translation>请输入各输入的大小以查看计划。</translation>
    </message>
    <message>
        <source>There is nothing to change.</source>
        <translation>没有需要更改的内容。</translation>
    </message>
    <message>
        <source>The plan, as one step that you can undo:</source>
        <translation>计划（可撤销的一步）：</translation>
    </message>
    <message>
        <source>Violations: %1</source>
        <translation>违规项：%1</translation>
    </message>
    <message>
        <source>The model fits %1.</source>
        <translation>模型符合 %1。</translation>
    </message>
    <message>
        <source>Violations without a fix: %1. The first: %2</source>
        <translation>无法修复的违规项：%1。第一项：%2</translation>
    </message>
    <message>
        <source>A split there leaves %1 nodes for the device and %2 for the host.</source>
        <translation>在此处拆分后，设备有 %1 个节点，主机有 %2 个。</translation>
    </message>
    <message>
        <source>Split…</source>
        <translation>拆分…</translation>
    </message>
    <message>
        <source>Apply the Other Fixes</source>
        <translation>应用其他修复</translation>
    </message>
    <message>
        <source>Prepare</source>
        <translation>准备</translation>
    </message>
    <message>
        <source>Save the Host Part</source>
        <translation>保存主机部分</translation>
    </message>
    <message>
        <source>`%1` is the model itself. Choose another name for its host part.</source>
        <translation>`%1` 是模型本身。请为其主机部分选择其他名称。</translation>
    </message>
    <message>
        <source>Quantize</source>
        <translation>量化</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
    <message>
        <source>The size, accuracy and latency appear after the first step.</source>
        <translation>完成第一步后将显示大小、精度和延迟。</translation>
    </message>
    <message>
        <source>File size</source>
        <translation>文件大小</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Lowest output SQNR, on the samples</source>
        <translation>最低输出 SQNR（样本）</translation>
    </message>
    <message>
        <source>Lowest output SQNR, on random inputs</source>
        <translation>最低输出 SQNR（随机输入）</translation>
    </message>
    <message>
        <source>The outputs cannot be compared. %1</source>
        <translation>无法比较输出。%1</translation>
    </message>
    <message>
        <source>Median latency</source>
        <translation>延迟中位数</translation>
    </message>
    <message>
        <source>On ONNX Runtime&apos;s CPU provider on this machine: %1.</source>
        <translation>在本机的 ONNX Runtime CPU 提供程序上：%1。</translation>
    </message>
    <message>
        <source>The latency cannot be measured. %1</source>
        <translation>无法测量延迟。%1</translation>
    </message>
    <message>
        <source>Saving the host part</source>
        <translation>正在保存主机部分</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>正在比较</translation>
    </message>
</context>
<context>
    <name>lapidary::DeployTools</name>
    <message>
        <source>&amp;Simplify…</source>
        <translation>简化(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Fuse…</source>
        <translation>融合(&amp;F)…</translation>
    </message>
    <message>
        <source>Fuse</source>
        <translation>融合</translation>
    </message>
    <message>
        <source>Change Pre&amp;cision…</source>
        <translation>更改精度(&amp;C)…</translation>
    </message>
    <message>
        <source>Change &amp;Opset…</source>
        <translation>更改算子集(&amp;O)…</translation>
    </message>
    <message>
        <source>Check Against &amp;Target…</source>
        <translation>按目标检查(&amp;T)…</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Simplify</source>
        <translation>简化</translation>
    </message>
    <message>
        <source>Change Precision</source>
        <translation>更改精度</translation>
    </message>
    <message>
        <source>Quantize</source>
        <translation>量化</translation>
    </message>
    <message>
        <source>Change Opset</source>
        <translation>更改算子集</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>With these dimensions static, the model&apos;s shape computations can be constant-folded.</source>
        <translation>固定这些尺寸后，模型中的形状计算即可折叠消除。</translation>
    </message>
    <message>
        <source>The model has no violations.</source>
        <translation>模型符合要求。</translation>
    </message>
    <message>
        <source>Violations: %1.</source>
        <translation>违规项：%1。</translation>
    </message>
    <message>
        <source>Not Now</source>
        <translation>暂不</translation>
    </message>
    <message>
        <source>&amp;Deploy…</source>
        <translation>部署(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Quantize…</source>
        <translation>量化(&amp;Q)…</translation>
    </message>
    <message>
        <source>The check failed.</source>
        <translation>检查失败。</translation>
    </message>
    <message>
        <source>%1 (untested)</source>
        <translation>%1（未测试）</translation>
    </message>
    <message>
        <source>Target: %1. %2</source>
        <translation>目标：%1。%2</translation>
    </message>
</context>
<context>
    <name>lapidary::DiagnosticsPanel</name>
    <message>
        <source>Make the input shapes static</source>
        <translation>固定输入的形状</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>更改…</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>No problems found.</source>
        <translation>未发现问题。</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
</context>
<context>
    <name>lapidary::Document</name>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Saving %1</source>
        <translation>正在保存 %1</translation>
    </message>
    <message>
        <source>As recovered</source>
        <translation>恢复时</translation>
    </message>
    <message>
        <source>As opened</source>
        <translation>打开时的状态</translation>
    </message>
</context>
<context>
    <name>lapidary::Drawer</name>
    <message>
        <source>Close Panel</source>
        <translation>关闭面板</translation>
    </message>
</context>
<context>
    <name>lapidary::EditActions</name>
    <message>
        <source>Nodes and &amp;Values</source>
        <translation>节点和值(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Rename…</source>
        <translation>重命名(&amp;R)…</translation>
    </message>
    <message>
        <source>Edit &amp;Attributes…</source>
        <translation>编辑属性(&amp;A)…</translation>
    </message>
    <message>
        <source>Re&amp;connect an Input…</source>
        <translation>重新连接输入(&amp;C)…</translation>
    </message>
    <message>
        <source>Edit Doc &amp;String…</source>
        <translation>编辑文档字符串(&amp;S)…</translation>
    </message>
    <message>
        <source>Add &amp;Node…</source>
        <translation>添加节点(&amp;N)…</translation>
    </message>
    <message>
        <source>&amp;Insert Node After…</source>
        <translation>在其后插入节点(&amp;I)…</translation>
    </message>
    <message>
        <source>Re&amp;place with a Node…</source>
        <translation>替换为节点(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Bypass</source>
        <translation>绕过(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Delete</source>
        <translation>删除(&amp;D)</translation>
    </message>
    <message>
        <source>Replace &amp;Weight…</source>
        <translation>替换权重(&amp;W)…</translation>
    </message>
    <message>
        <source>&amp;Turn into an Input…</source>
        <translation>转为输入(&amp;T)…</translation>
    </message>
    <message>
        <source>Inputs and &amp;Outputs</source>
        <translation>输入和输出(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Make an Output</source>
        <translation>设为输出(&amp;M)</translation>
    </message>
    <message>
        <source>Remove &amp;Output</source>
        <translation>移除输出(&amp;O)</translation>
    </message>
    <message>
        <source>Remove Unused &amp;Input</source>
        <translation>移除未使用的输入(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Reorder…</source>
        <translation>调整顺序(&amp;R)…</translation>
    </message>
    <message>
        <source>Change Element &amp;Type…</source>
        <translation>更改元素类型(&amp;T)…</translation>
    </message>
    <message>
        <source>Switch &amp;NCHW and NHWC…</source>
        <translation>切换 NCHW 和 NHWC(&amp;N)…</translation>
    </message>
    <message>
        <source>Add &amp;Preprocessing…</source>
        <translation>添加预处理(&amp;P)…</translation>
    </message>
    <message>
        <source>Add Po&amp;stprocessing…</source>
        <translation>添加后处理(&amp;S)…</translation>
    </message>
    <message>
        <source>Turn into a &amp;Constant…</source>
        <translation>转为常量(&amp;C)…</translation>
    </message>
    <message>
        <source>Who&amp;le Model</source>
        <translation>整个模型(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Extract a Part…</source>
        <translation>提取部分模型(&amp;E)…</translation>
    </message>
    <message>
        <source>Extract &amp;from Here…</source>
        <translation>从此处起提取(&amp;F)…</translation>
    </message>
    <message>
        <source>Extract up &amp;to Here…</source>
        <translation>提取到此处(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Merge with Another Model…</source>
        <translation>与另一个模型合并(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Prefix Names…</source>
        <translation>为名称添加前缀(&amp;P)…</translation>
    </message>
    <message>
        <source>Find and &amp;Replace in Names…</source>
        <translation>在名称中查找和替换(&amp;R)…</translation>
    </message>
    <message>
        <source>Edit Meta&amp;data…</source>
        <translation>编辑元数据(&amp;D)…</translation>
    </message>
    <message>
        <source>Remove Dead Nodes and &amp;Unused Weights</source>
        <translation>移除无用节点和未使用的权重(&amp;U)</translation>
    </message>
    <message>
        <source>Save &amp;History as Recipe…</source>
        <translation>将历史保存为配方(&amp;H)…</translation>
    </message>
    <message>
        <source>Save Recipe</source>
        <translation>保存配方</translation>
    </message>
    <message>
        <source>&amp;Apply Recipe…</source>
        <translation>应用配方(&amp;A)…</translation>
    </message>
    <message>
        <source>Apply Recipe</source>
        <translation>应用配方</translation>
    </message>
    <message>
        <source>Extract a Part</source>
        <translation>提取部分模型</translation>
    </message>
    <message>
        <source>Saved the recipe %1</source>
        <translation>已保存配方 %1</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1. %2</translation>
    </message>
    <message>
        <source>The steps of `%1` are applied atomically, as one undo step:</source>
        <translation>`%1` 的步骤要么全部应用，要么全不应用，撤销时视为一步：</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
</context>
<context>
    <name>lapidary::EditDialog</name>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>%1:</source>
        <translation>%1：</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
    <message>
        <source>Apply Anyway</source>
        <translation>仍然应用</translation>
    </message>
</context>
<context>
    <name>lapidary::ElementValueLabel</name>
    <message>
        <source>There is no element `%1` in %2. Enter a zero-based index for each axis, or one flat index.</source>
        <translation>%2 中没有元素 `%1`。请给出各轴上的位置（从 0 起计），或一个展平索引。</translation>
    </message>
</context>
<context>
    <name>lapidary::ExtractForm</name>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>From</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>To</source>
        <translation>终点</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Trial run at</source>
        <translation>试运行尺寸</translation>
    </message>
    <message>
        <source>Find the Types by a Trial &amp;Run</source>
        <translation>通过试运行确定类型(&amp;R)</translation>
    </message>
    <message>
        <source>Add a &amp;Start</source>
        <translation>添加起点(&amp;S)</translation>
    </message>
    <message>
        <source>Add an &amp;End</source>
        <translation>添加终点(&amp;E)</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>End</source>
        <translation>终点</translation>
    </message>
    <message>
        <source>Part of a value&apos;s name</source>
        <translation>值名称的一部分</translation>
    </message>
    <message>
        <source>Type of %1</source>
        <translation>%1 的类型</translation>
    </message>
    <message>
        <source>Unknown: enter it, or infer it by a trial run</source>
        <translation>未知：请指定或试运行</translation>
    </message>
    <message>
        <source>The subgraph has %1 of %2 nodes. It replaces the model; Save As keeps the original file.</source>
        <translation>该部分包含 %2 个节点中的 %1 个。它将取代当前模型；使用“另存为”可保留原文件。</translation>
    </message>
    <message>
        <source>Select an edge or a node in the graph, and add it as a start or an end.</source>
        <translation>在计算图中选择一条边或一个节点，并将其添加为起点或终点。</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>正在运行…</translation>
    </message>
</context>
<context>
    <name>lapidary::GraphPanel</name>
    <message>
        <source>Nodes traced upstream: %1</source>
        <translation>追踪到的上游节点：%1</translation>
    </message>
    <message>
        <source>Nodes traced downstream: %1</source>
        <translation>追踪到的下游节点：%1</translation>
    </message>
    <message>
        <source>Export Selection as Image</source>
        <translation>将所选内容导出为图片</translation>
    </message>
    <message>
        <source>Export Graph as Image</source>
        <translation>将计算图导出为图片</translation>
    </message>
    <message>
        <source>SVG (*.svg)</source>
        <translation>SVG (*.svg)</translation>
    </message>
    <message>
        <source>PNG (*.png)</source>
        <translation>PNG (*.png)</translation>
    </message>
    <message>
        <source>PDF (*.pdf)</source>
        <translation>PDF (*.pdf)</translation>
    </message>
    <message>
        <source>graph</source>
        <translation>计算图</translation>
    </message>
    <message>
        <source>Exported the graph to `%1`.</source>
        <translation>已将计算图导出到 `%1`。</translation>
    </message>
    <message>
        <source>Go to Producer</source>
        <translation>转到来源节点</translation>
    </message>
    <message>
        <source>Go to Consumer</source>
        <translation>转到读取节点</translation>
    </message>
    <message>
        <source>Select All %1</source>
        <translation>选择所有 %1</translation>
    </message>
    <message>
        <source>Copy Name</source>
        <translation>复制名称</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Ctrl+Shift+E</source>
        <translation>Ctrl+Shift+E</translation>
    </message>
    <message>
        <source>Export &amp;Graph as Image…</source>
        <translation>将计算图导出为图片(&amp;G)…</translation>
    </message>
    <message>
        <source>Export Selection as Image…</source>
        <translation>将所选内容导出为图片…</translation>
    </message>
    <message>
        <source>Expand or Collapse</source>
        <translation>展开或折叠</translation>
    </message>
    <message>
        <source>&amp;Expand All</source>
        <translation>全部展开(&amp;E)</translation>
    </message>
    <message>
        <source>E</source>
        <translation>E</translation>
    </message>
    <message>
        <source>&amp;Collapse All</source>
        <translation>全部折叠(&amp;C)</translation>
    </message>
    <message>
        <source>C</source>
        <translation>C</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
    <message>
        <source>-</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>+</source>
        <translation>+</translation>
    </message>
    <message>
        <source>=</source>
        <translation>=</translation>
    </message>
    <message>
        <source>Ctrl+=</source>
        <translation>Ctrl+=</translation>
    </message>
    <message>
        <source>&amp;Fit All</source>
        <translation>适应窗口(&amp;F)</translation>
    </message>
    <message>
        <source>0</source>
        <translation>0</translation>
    </message>
    <message>
        <source>Fit Selection</source>
        <translation>适应所选内容</translation>
    </message>
    <message>
        <source>F</source>
        <translation>F</translation>
    </message>
    <message>
        <source>Actual Size</source>
        <translation>实际大小</translation>
    </message>
    <message>
        <source>1</source>
        <translation>1</translation>
    </message>
    <message>
        <source>&amp;Names</source>
        <translation>名称(&amp;N)</translation>
    </message>
    <message>
        <source>N</source>
        <translation>N</translation>
    </message>
    <message>
        <source>&amp;Attributes</source>
        <translation>属性(&amp;A)</translation>
    </message>
    <message>
        <source>A</source>
        <translation>A</translation>
    </message>
    <message>
        <source>&amp;Weights</source>
        <translation>权重(&amp;W)</translation>
    </message>
    <message>
        <source>W</source>
        <translation>W</translation>
    </message>
    <message>
        <source>&amp;Shapes</source>
        <translation>形状(&amp;S)</translation>
    </message>
    <message>
        <source>S</source>
        <translation>S</translation>
    </message>
    <message>
        <source>Shapes at E&amp;xample Sizes</source>
        <translation>以示例大小显示形状(&amp;X)</translation>
    </message>
    <message>
        <source>X</source>
        <translation>X</translation>
    </message>
    <message>
        <source>Shapes are shown for %1.</source>
        <translation>形状按 %1 显示。</translation>
    </message>
    <message>
        <source>&amp;Dim Shape Computations</source>
        <translation>淡化形状计算(&amp;D)</translation>
    </message>
    <message>
        <source>D</source>
        <translation>D</translation>
    </message>
    <message>
        <source>Fold &amp;Q/DQ Nodes</source>
        <translation>折叠 Q/DQ 节点(&amp;Q)</translation>
    </message>
    <message>
        <source>Q</source>
        <translation>Q</translation>
    </message>
    <message>
        <source>&amp;Groups</source>
        <translation>分组(&amp;G)</translation>
    </message>
    <message>
        <source>G</source>
        <translation>G</translation>
    </message>
    <message>
        <source>&amp;Horizontal</source>
        <translation>横向(&amp;H)</translation>
    </message>
    <message>
        <source>H</source>
        <translation>H</translation>
    </message>
    <message>
        <source>&amp;Minimap</source>
        <translation>小地图(&amp;M)</translation>
    </message>
    <message>
        <source>M</source>
        <translation>M</translation>
    </message>
    <message>
        <source>Mouse Wheel Zooms</source>
        <translation>用鼠标滚轮缩放</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>后退(&amp;B)</translation>
    </message>
    <message>
        <source>Alt+Left</source>
        <translation>Alt+Left</translation>
    </message>
    <message>
        <source>&amp;Forward</source>
        <translation>前进(&amp;F)</translation>
    </message>
    <message>
        <source>Alt+Right</source>
        <translation>Alt+Right</translation>
    </message>
    <message>
        <source>Step to &amp;Producer</source>
        <translation>移至来源节点(&amp;P)</translation>
    </message>
    <message>
        <source>Alt+Up</source>
        <translation>Alt+Up</translation>
    </message>
    <message>
        <source>Graph display options</source>
        <translation>计算图显示的内容</translation>
    </message>
    <message>
        <source>Alt+Down</source>
        <translation>Alt+Down</translation>
    </message>
    <message>
        <source>Step to &amp;Consumer</source>
        <translation>移至读取节点(&amp;R)</translation>
    </message>
    <message>
        <source>Trace &amp;Upstream</source>
        <translation>追踪上游(&amp;U)</translation>
    </message>
    <message>
        <source>[</source>
        <translation>[</translation>
    </message>
    <message>
        <source>Trace &amp;Downstream</source>
        <translation>追踪下游(&amp;D)</translation>
    </message>
    <message>
        <source>]</source>
        <translation>]</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
</context>
<context>
    <name>lapidary::GraphView</name>
    <message>
        <source>Graph</source>
        <translation>计算图</translation>
    </message>
    <message>
        <source>This model&apos;s graph is empty.</source>
        <translation>此模型的计算图为空。</translation>
    </message>
    <message>
        <source>Double-click to expand</source>
        <translation>双击展开</translation>
    </message>
</context>
<context>
    <name>lapidary::GraphViewStack</name>
    <message>
        <source>Graphs Side by Side</source>
        <translation>并排显示计算图</translation>
    </message>
    <message>
        <source>Side by Side</source>
        <translation>并排</translation>
    </message>
</context>
<context>
    <name>lapidary::Histogram</name>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1 to %2: %3</source>
        <translation>%1 到 %2：%3</translation>
    </message>
</context>
<context>
    <name>lapidary::HistoryComparison</name>
    <message>
        <source>Before</source>
        <translation>更改前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>更改后</translation>
    </message>
    <message>
        <source>Preview, not applied</source>
        <translation>预览，尚未应用</translation>
    </message>
    <message>
        <source>Change a shape or a name to see its effect on every value here.</source>
        <translation>更改形状或名称后，此处会显示对各个值的影响。</translation>
    </message>
    <message>
        <source>Choose two steps to compare.</source>
        <translation>请选择两个步骤进行比较。</translation>
    </message>
</context>
<context>
    <name>lapidary::ImageSection</name>
    <message>
        <source>Image to tensor</source>
        <translation>图像转张量</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>高度</translation>
    </message>
    <message>
        <source>Width, height</source>
        <translation>宽、高</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>适配方式</translation>
    </message>
    <message>
        <source>Padding grey level</source>
        <translation>填充灰度</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>布局</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>Normalize</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Deviation</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>Stretch</source>
        <translation>拉伸</translation>
    </message>
    <message>
        <source>Centre crop</source>
        <translation>中心裁剪</translation>
    </message>
    <message>
        <source>Letterbox</source>
        <translation>等比填充</translation>
    </message>
    <message>
        <source>As stored</source>
        <translation>保持原样</translation>
    </message>
    <message>
        <source>RGB</source>
        <translation>RGB</translation>
    </message>
    <message>
        <source>BGR</source>
        <translation>BGR</translation>
    </message>
    <message>
        <source>RGBA</source>
        <translation>RGBA</translation>
    </message>
    <message>
        <source>Grey</source>
        <translation>灰度</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>One number, or one per channel. If none is above 1, pixel values range from 0 to 1; otherwise from 0 to 255.</source>
        <translation>一个数字，或每个通道一个。若均不大于 1，像素按 0 到 1 计；否则按 0 到 255 计。</translation>
    </message>
</context>
<context>
    <name>lapidary::ImageView</name>
    <message>
        <source>Image</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>The arrow keys move between values; plus and minus zoom, and 0 shows all.</source>
        <translation>用方向键在值之间移动；加号和减号缩放，0 显示全部。</translation>
    </message>
</context>
<context>
    <name>lapidary::InputsTable</name>
    <message>
        <source>Inputs of the run</source>
        <translation>运行的输入</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>From the inputs</source>
        <translation>随输入而定</translation>
    </message>
    <message>
        <source>Overrides the shape for this run only; the model is not modified.</source>
        <translation>在此改写仅对本次运行有效；模型保持不变。</translation>
    </message>
    <message>
        <source>Its default</source>
        <translation>默认值</translation>
    </message>
    <message>
        <source>%1 (size)</source>
        <translation>%1（尺寸）</translation>
    </message>
    <message>
        <source>%1 (output)</source>
        <translation>%1（输出）</translation>
    </message>
    <message>
        <source>Type numbers, or drop a file here.</source>
        <translation>输入数字，或将文件拖放到此处。</translation>
    </message>
</context>
<context>
    <name>lapidary::Inspector</name>
    <message>
        <source>Inspector</source>
        <translation>检视器</translation>
    </message>
</context>
<context>
    <name>lapidary::InterfaceModel</name>
    <message>
        <source>Enter an integer to set this dimension everywhere, or a name to rename it.</source>
        <translation>输入数字可在各处设置此尺寸，输入名称可将其重命名。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>any</source>
        <translation>任意</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Symbolic dimensions</source>
        <translation>命名尺寸</translation>
    </message>
    <message>
        <source>Overridable initializers</source>
        <translation>可覆盖的初始化器</translation>
    </message>
</context>
<context>
    <name>lapidary::InterfacePanel</name>
    <message>
        <source>Inputs and outputs</source>
        <translation>输入和输出</translation>
    </message>
    <message>
        <source>Hold changes</source>
        <translation>暂存更改</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Filter by name; * matches anything</source>
        <translation>按名称筛选；* 匹配任意内容</translation>
    </message>
    <message>
        <source>Filter inputs and outputs</source>
        <translation>筛选输入和输出</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Collect several changes, and check them together with Apply</source>
        <translation>暂存多项更改，点击“应用”时一并检查</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Not applied yet. Choose for each constant above, or accept all.</source>
        <translation>尚未应用。请为上面的每个常量做出选择，或全部接受。</translation>
    </message>
    <message>
        <source>Apply Anyway</source>
        <translation>仍然应用</translation>
    </message>
    <message>
        <source>Changes not applied yet: %1</source>
        <translation>尚未应用的更改：%1</translation>
    </message>
    <message>
        <source>Double-click a name or a shape to change it. Example shape: 1,3,H,W.</source>
        <translation>双击名称或形状即可更改。形状写法如 1,3,H,W。</translation>
    </message>
</context>
<context>
    <name>lapidary::LayersPanel</name>
    <message>
        <source>Layer errors</source>
        <translation>层误差</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Local</source>
        <translation>局部</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>累积</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Keep These in Float</source>
        <translation>将这些保留为浮点</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Channel</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Measure which layers add error, against an earlier step or another file.</source>
        <translation>与较早的步骤或另一个文件比较，测量哪些层引入了误差。</translation>
    </message>
    <message>
        <source>Local is the signal-to-noise ratio of a node on exact inputs, and Total that of the whole model up to it. Lower is worse. Max is the largest absolute error.</source>
        <translation>“局部”是节点在精确输入下的信噪比，“累积”是整个模型到该节点为止的信噪比。越低越差。“最大”是最大绝对误差。</translation>
    </message>
    <message>
        <source>Repeats the step that lowered the precision, with the selected nodes kept in float32</source>
        <translation>重复降低精度的那一步，并将所选节点保留为 float32</translation>
    </message>
    <message>
        <source>Opens both values and their difference as tables or images</source>
        <translation>以表格或图像打开两个值及其差异</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>参考</translation>
    </message>
    <message>
        <source>Current model</source>
        <translation>当前模型</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>深度</translation>
    </message>
    <message>
        <source>Histograms</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>Measure…</source>
        <translation>测量…</translation>
    </message>
    <message>
        <source>Values compared with “%1”: %2</source>
        <translation>与“%1”比较的值：%2</translation>
    </message>
    <message>
        <source>Running both models…</source>
        <translation>正在运行两个模型…</translation>
    </message>
    <message>
        <source>differs by up to %1</source>
        <translation>最多相差 %1</translation>
    </message>
    <message>
        <source>on %1</source>
        <translation>（%1）</translation>
    </message>
</context>
<context>
    <name>lapidary::Legend</name>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>NaN</source>
        <translation>NaN</translation>
    </message>
    <message>
        <source>±∞</source>
        <translation>±∞</translation>
    </message>
    <message>
        <source>From %1 to %2</source>
        <translation>从 %1 到 %2</translation>
    </message>
</context>
<context>
    <name>lapidary::MainWindow</name>
    <message>
        <source>Tool Bar</source>
        <translation>工具栏</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Con&amp;vert Files…</source>
        <translation>转换文件(&amp;V)…</translation>
    </message>
    <message>
        <source>Open the Sa&amp;mple</source>
        <translation>打开示例(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Close Tab</source>
        <translation>关闭标签页(&amp;C)</translation>
    </message>
    <message>
        <source>Next Tab</source>
        <translation>下一个标签页</translation>
    </message>
    <message>
        <source>Previous Tab</source>
        <translation>上一个标签页</translation>
    </message>
    <message>
        <source>Com&amp;pare Two Models…</source>
        <translation>比较两个模型(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>转到(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Tools</source>
        <translation>工具(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Find a &amp;Command…</source>
        <translation>查找命令(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;About Lapidary</source>
        <translation>关于 Lapidary(&amp;A)</translation>
    </message>
    <message>
        <source>About Lapidary</source>
        <translation>关于 Lapidary</translation>
    </message>
    <message>
        <source>&lt;h3&gt;Lapidary %1&lt;/h3&gt;An inspector and editor for ONNX models, under the MIT licence.</source>
        <translation>&lt;h3&gt;Lapidary %1&lt;/h3&gt;ONNX 模型查看与编辑工具，采用 MIT 许可证。</translation>
    </message>
    <message>
        <source>`%1` is a recipe. Open a model, and then drop the recipe on it.</source>
        <translation>`%1` 是配方。请先打开模型，再将配方拖放到其上。</translation>
    </message>
    <message>
        <source>Lapidary exited with unsaved changes to `%1`.</source>
        <translation>Lapidary 上次退出时，对 `%1` 的更改尚未保存。</translation>
    </message>
    <message>
        <source>`%1` has changed since then; the edits would be applied to its current contents.</source>
        <translation>`%1` 此后已被更改，这些编辑将应用于它的当前内容。</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>稍后</translation>
    </message>
    <message>
        <source>Clear List</source>
        <translation>清空列表</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Compare: the Model Before</source>
        <translation>比较：更改前的模型</translation>
    </message>
    <message>
        <source>Compare: the Model After</source>
        <translation>比较：更改后的模型</translation>
    </message>
</context>
<context>
    <name>lapidary::Minimap</name>
    <message>
        <source>Minimap</source>
        <translation>小地图</translation>
    </message>
</context>
<context>
    <name>lapidary::ModelPage</name>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>Save &amp;As…</source>
        <translation>另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Opening `%1`…</source>
        <translation>正在打开 `%1`…</translation>
    </message>
    <message>
        <source>Opening %1</source>
        <translation>正在打开 %1</translation>
    </message>
    <message>
        <source>Opening was cancelled</source>
        <translation>已取消打开</translation>
    </message>
    <message>
        <source>The model was not reloaded. %1</source>
        <translation>模型未重新加载。%1</translation>
    </message>
    <message>
        <source>Reload and Discard Edits</source>
        <translation>重新加载并放弃编辑</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>This file cannot be opened</source>
        <translation>无法打开此文件</translation>
    </message>
    <message>
        <source>Unsaved changes cannot be recovered after a crash. %1</source>
        <translation>若程序崩溃，未保存的工作将无法恢复。%1</translation>
    </message>
    <message>
        <source>`%1` was deleted or moved. Save the model to keep it.</source>
        <translation>`%1` 已被删除或移动。若要保留模型，请保存。</translation>
    </message>
    <message>
        <source>Save As…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>`%1` has changed on disk.</source>
        <translation>`%1` 已在磁盘上被更改。</translation>
    </message>
    <message>
        <source>Reload and Replay Edits</source>
        <translation>重新加载并重放编辑</translation>
    </message>
    <message>
        <source>Replay Only Unsaved Edits</source>
        <translation>仅重放未保存的编辑</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>Locate the Data File</source>
        <translation>定位数据文件</translation>
    </message>
    <message>
        <source>Locate the Directory of Data Files</source>
        <translation>定位数据文件所在的文件夹</translation>
    </message>
    <message>
        <source>Cannot read weights from `%1`. You can view the graph, but not run or copy the model.</source>
        <translation>无法从 `%1` 读取权重。可以查看计算图，但无法运行或复制模型。</translation>
    </message>
    <message>
        <source>Locate…</source>
        <translation>定位…</translation>
    </message>
    <message>
        <source>Try Again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>lapidary::OutlineModel</name>
    <message>
        <source>call</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>Function %1</source>
        <translation>函数 %1</translation>
    </message>
</context>
<context>
    <name>lapidary::OutlinePanel</name>
    <message>
        <source>Outline</source>
        <translation>大纲</translation>
    </message>
</context>
<context>
    <name>lapidary::PageTabs</name>
    <message>
        <source>Open files</source>
        <translation>打开的文件</translation>
    </message>
    <message>
        <source>Close Tab</source>
        <translation>关闭标签页</translation>
    </message>
</context>
<context>
    <name>lapidary::PredictionPage</name>
    <message>
        <source>Sample</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>Predictions of %1</source>
        <translation>%1 的预测</translation>
    </message>
    <message>
        <source>Previous Sample</source>
        <translation>上一个样本</translation>
    </message>
    <message>
        <source>Next Sample</source>
        <translation>下一个样本</translation>
    </message>
    <message>
        <source>Score threshold</source>
        <translation>分数阈值</translation>
    </message>
    <message>
        <source>Labels…</source>
        <translation>标签…</translation>
    </message>
    <message>
        <source>Class Labels</source>
        <translation>类别标签</translation>
    </message>
    <message>
        <source>Current model</source>
        <translation>当前模型</translation>
    </message>
    <message>
        <source>Prediction</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>正在运行</translation>
    </message>
</context>
<context>
    <name>lapidary::ReadFields</name>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Point</source>
        <translation>句点</translation>
    </message>
    <message>
        <source>Comma</source>
        <translation>逗号</translation>
    </message>
    <message>
        <source>Such as 1, 3, 224, 224. One dimension may be -1, to be inferred; () is a scalar.</source>
        <translation>如 1, 3, 224, 224。可将一个轴设为 -1，表示由其余轴推算；() 表示标量。</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Counted from 1: 2 alone, 2-5, or 2- to the end</source>
        <translation>从 1 起计：单个如 2，范围如 2-5，2- 表示直到末尾</translation>
    </message>
    <message>
        <source>Element type</source>
        <translation>元素类型</translation>
    </message>
    <message>
        <source>Dimensions</source>
        <translation>维度</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数分隔符</translation>
    </message>
    <message>
        <source>Default (float32)</source>
        <translation>默认（float32）</translation>
    </message>
    <message>
        <source>Unchanged</source>
        <translation>不变</translation>
    </message>
    <message>
        <source>Rows × columns</source>
        <translation>行 × 列</translation>
    </message>
    <message>
        <source>One axis</source>
        <translation>单轴</translation>
    </message>
</context>
<context>
    <name>lapidary::ReadOptionsBar</name>
    <message>
        <source>How to read the file</source>
        <translation>文件的读取方式</translation>
    </message>
</context>
<context>
    <name>lapidary::ReadOptionsSection</name>
    <message>
        <source>Tensor</source>
        <translation>张量</translation>
    </message>
</context>
<context>
    <name>lapidary::ResultsView</name>
    <message>
        <source>Results of the run</source>
        <translation>运行结果</translation>
    </message>
    <message>
        <source>Run the model to see its outputs, or drop an image on the graph.</source>
        <translation>运行模型以查看其输出，或将图像拖放到计算图上。</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Absolute</source>
        <translation>绝对差</translation>
    </message>
    <message>
        <source>Relative</source>
        <translation>相对差</translation>
    </message>
    <message>
        <source>Cosine</source>
        <translation>余弦相似度</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>The maximum absolute difference</source>
        <translation>最大绝对差</translation>
    </message>
    <message>
        <source>The maximum relative difference</source>
        <translation>最大相对差</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Time breakdown</source>
        <translation>耗时分布</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>By group</source>
        <translation>按分组</translation>
    </message>
    <message>
        <source>By operator</source>
        <translation>按算子</translation>
    </message>
    <message>
        <source>By node</source>
        <translation>按节点</translation>
    </message>
</context>
<context>
    <name>lapidary::RowList</name>
    <message>
        <source>Remove this row</source>
        <translation>移除此行</translation>
    </message>
</context>
<context>
    <name>lapidary::RowOptions</name>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Convert to</source>
        <translation>转换为</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Tensor layout</source>
        <translation>张量布局</translation>
    </message>
    <message>
        <source>Channel order</source>
        <translation>通道顺序</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>位深</translation>
    </message>
    <message>
        <source>Black, white</source>
        <translation>黑、白</translation>
    </message>
    <message>
        <source>Unchanged</source>
        <translation>不变</translation>
    </message>
    <message>
        <source>One file per tensor</source>
        <translation>各存一个文件</translation>
    </message>
    <message>
        <source>In the model file</source>
        <translation>存入模型文件</translation>
    </message>
    <message>
        <source>In one data file</source>
        <translation>存入一个数据文件</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>RGB</source>
        <translation>RGB</translation>
    </message>
    <message>
        <source>BGR</source>
        <translation>BGR</translation>
    </message>
    <message>
        <source>8 bits</source>
        <translation>8 位</translation>
    </message>
    <message>
        <source>16 bits</source>
        <translation>16 位</translation>
    </message>
    <message>
        <source>The values of black and white, such as -1, 1</source>
        <translation>黑色和白色对应的值，如 -1, 1</translation>
    </message>
</context>
<context>
    <name>lapidary::RunPanel</name>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Verify…</source>
        <translation>验证(&amp;V)…</translation>
    </message>
    <message>
        <source>&amp;Profile</source>
        <translation>性能分析(&amp;P)</translation>
    </message>
    <message>
        <source>Find the First &amp;NaN</source>
        <translation>查找首个 NaN(&amp;N)</translation>
    </message>
    <message>
        <source>Show Real S&amp;hapes</source>
        <translation>显示实际形状(&amp;H)</translation>
    </message>
    <message>
        <source>First NaN</source>
        <translation>首个 NaN</translation>
    </message>
    <message>
        <source>Real Shapes</source>
        <translation>实际形状</translation>
    </message>
    <message>
        <source>Input from File</source>
        <translation>从文件读取输入</translation>
    </message>
    <message>
        <source>Image Options…</source>
        <translation>图像选项…</translation>
    </message>
    <message>
        <source>Input from File…</source>
        <translation>从文件读取输入…</translation>
    </message>
    <message>
        <source>Inputs from Directory</source>
        <translation>从文件夹读取输入</translation>
    </message>
    <message>
        <source>Verify</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>Runs the current model on the Run panel&apos;s inputs, and compares its outputs.</source>
        <translation>用运行面板的输入运行当前模型，并比较其输出。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Inputs from Directory…</source>
        <translation>从文件夹读取输入…</translation>
    </message>
    <message>
        <source>Reset to Random</source>
        <translation>重置为随机</translation>
    </message>
    <message>
        <source>Run &amp;Inputs</source>
        <translation>运行的输入(&amp;I)</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Run to the Selected Value</source>
        <translation>运行到所选值</translation>
    </message>
    <message>
        <source>Runtime…</source>
        <translation>运行时…</translation>
    </message>
    <message>
        <source>Predictions</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>Shows classes, boxes, masks or text over each image of the Run panel&apos;s inputs.</source>
        <translation>在运行面板输入的每张图像上显示类别、框、掩码或文本。</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Benchmark</source>
        <translation>基准测试</translation>
    </message>
    <message>
        <source>Measures latency and memory on the first sample of the Run panel&apos;s inputs.</source>
        <translation>用运行面板输入的第一个样本测量延迟和内存。</translation>
    </message>
    <message>
        <source>&amp;Layer Errors…</source>
        <translation>层误差(&amp;L)…</translation>
    </message>
    <message>
        <source>Pre&amp;dictions…</source>
        <translation>预测(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Benchmark…</source>
        <translation>基准测试(&amp;B)…</translation>
    </message>
    <message>
        <source>R&amp;educe…</source>
        <translation>缩减(&amp;E)…</translation>
    </message>
    <message>
        <source>Analyze</source>
        <translation>分析</translation>
    </message>
    <message>
        <source>Run and Show Its Value</source>
        <translation>运行并显示其值</translation>
    </message>
    <message>
        <source>Run and Show %1</source>
        <translation>运行并显示 %1</translation>
    </message>
    <message>
        <source>Layer Errors</source>
        <translation>层误差</translation>
    </message>
    <message>
        <source>Runs both models on the Run panel&apos;s inputs, and compares each intermediate value.</source>
        <translation>用运行面板的输入运行两个模型，并比较每个中间值。</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>Comparing layers</source>
        <translation>正在比较各层</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>正在运行</translation>
    </message>
    <message>
        <source>Benchmarking</source>
        <translation>正在进行基准测试</translation>
    </message>
    <message>
        <source>Current model</source>
        <translation>当前模型</translation>
    </message>
    <message>
        <source>Reduce</source>
        <translation>缩减</translation>
    </message>
    <message>
        <source>Finds the smallest part of the model on which a command still fails, and saves it with its input values. Write {} for the model&apos;s path, and quote an argument that has spaces. No shell is involved.</source>
        <translation>查找命令仍会失败的最小模型部分，并连同其输入值一起保存。用 {} 表示模型路径，含空格的参数请加引号。不会使用 shell。</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Its output contains</source>
        <translation>其输出包含</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>可选</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>另存为</translation>
    </message>
    <message>
        <source>`%1` already exists. Choose another name.</source>
        <translation>`%1` 已存在。请选择其他名称。</translation>
    </message>
    <message>
        <source>Reducing</source>
        <translation>正在缩减</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>It ran in %1.</source>
        <translation>运行耗时 %1。</translation>
    </message>
    <message>
        <source>`%1` contains NaN.</source>
        <translation>`%1` 含有 NaN。</translation>
    </message>
    <message>
        <source>The input image was not normalized.</source>
        <translation>图像未经归一化即输入。</translation>
    </message>
    <message>
        <source>The input image was normalized.</source>
        <translation>图像在输入前已归一化。</translation>
    </message>
    <message>
        <source>Open Outputs</source>
        <translation>打开输出</translation>
    </message>
    <message>
        <source>Resize</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Pad</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>Profiling</source>
        <translation>正在分析性能</translation>
    </message>
    <message>
        <source>It ran in %1, with no nodes fused.</source>
        <translation>运行耗时 %1（未融合节点）。</translation>
    </message>
    <message>
        <source>Looking for a NaN</source>
        <translation>正在查找 NaN</translation>
    </message>
    <message>
        <source>Show Its Value</source>
        <translation>显示其值</translation>
    </message>
    <message>
        <source>Measuring shapes</source>
        <translation>正在测量形状</translation>
    </message>
    <message>
        <source>While this panel is open, the edges show the shapes of the run.</source>
        <translation>此面板打开期间，边上显示的是本次运行的形状。</translation>
    </message>
    <message>
        <source>Verifying</source>
        <translation>正在验证</translation>
    </message>
    <message>
        <source>Show the Node</source>
        <translation>显示节点</translation>
    </message>
</context>
<context>
    <name>lapidary::SaveDialog</name>
    <message>
        <source>&amp;Readable: small tensors as numbers, for editing by hand</source>
        <translation>易读(&amp;R)：将小张量写为数字，便于手动编辑</translation>
    </message>
    <message>
        <source>Save As</source>
        <translation>另存为</translation>
    </message>
    <message>
        <source>Binary (.onnx)</source>
        <translation>二进制 (.onnx)</translation>
    </message>
    <message>
        <source>Protobuf text (.txtpb)</source>
        <translation>Protobuf 文本 (.txtpb)</translation>
    </message>
    <message>
        <source>JSON (.json)</source>
        <translation>JSON (.json)</translation>
    </message>
    <message>
        <source>Unchanged</source>
        <translation>不变</translation>
    </message>
    <message>
        <source>External, in one file per tensor</source>
        <translation>外部，各存一个文件</translation>
    </message>
    <message>
        <source>&amp;Format:</source>
        <translation>格式(&amp;F)：</translation>
    </message>
    <message>
        <source>One file contains everything, up to protobuf&apos;s limit of 2 GiB.</source>
        <translation>所有内容存入一个文件，不超过 protobuf 的 2 GiB 上限。</translation>
    </message>
    <message>
        <source>Weights are written to %1.data, in the model&apos;s directory. Keep the two files together.</source>
        <translation>权重存入模型旁的 %1.data。请将两者放在一起。</translation>
    </message>
    <message>
        <source>Weights are written to the directory %1.weights, next to the model.</source>
        <translation>权重存入模型旁的文件夹 %1.weights。</translation>
    </message>
    <message>
        <source>In the model file</source>
        <translation>存入模型文件</translation>
    </message>
    <message>
        <source>External, in one data file</source>
        <translation>外部，存入一个数据文件</translation>
    </message>
    <message>
        <source> bytes</source>
        <translation> 字节</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>&amp;Browse…</source>
        <translation>浏览(&amp;B)…</translation>
    </message>
    <message>
        <source>File:</source>
        <translation>文件：</translation>
    </message>
    <message>
        <source>&amp;Weights:</source>
        <translation>权重(&amp;W)：</translation>
    </message>
    <message>
        <source>&amp;External from:</source>
        <translation>外部存储阈值(&amp;E)：</translation>
    </message>
    <message>
        <source>`%1` exists. Replace it?</source>
        <translation>`%1` 已存在。要替换吗？</translation>
    </message>
    <message>
        <source>Embedded weights stay embedded, and external ones external.</source>
        <translation>内嵌的权重仍然内嵌，外部的权重仍在外部。</translation>
    </message>
</context>
<context>
    <name>lapidary::SearchPanel</name>
    <message>
        <source>Search nodes, values, weights</source>
        <translation>搜索节点、值、权重</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Search results</source>
        <translation>搜索结果</translation>
    </message>
    <message>
        <source>No matches.</source>
        <translation>没有匹配项。</translation>
    </message>
    <message>
        <source>Matches: %1</source>
        <translation>匹配项：%1</translation>
    </message>
</context>
<context>
    <name>lapidary::SideBySide</name>
    <message>
        <source>Graph after</source>
        <translation>更改后的计算图</translation>
    </message>
    <message>
        <source>Graph before</source>
        <translation>更改前的计算图</translation>
    </message>
    <message>
        <source>Both Graphs as an Image…</source>
        <translation>将两个计算图导出为图片…</translation>
    </message>
    <message>
        <source>Export Changes</source>
        <translation>导出更改</translation>
    </message>
    <message>
        <source>PNG (*.png)</source>
        <translation>PNG (*.png)</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>更改前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>更改后</translation>
    </message>
</context>
<context>
    <name>lapidary::StatisticsSection</name>
    <message>
        <source>Statistics</source>
        <translation>统计</translation>
    </message>
    <message>
        <source>Logarithmic counts</source>
        <translation>对数计数</translation>
    </message>
    <message>
        <source>Find NaN or Infinity</source>
        <translation>查找 NaN 或无穷值</translation>
    </message>
</context>
<context>
    <name>lapidary::SummaryPanel</name>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Nodes: %1
Parameters: %2 (%3)</source>
        <translation>节点：%1
参数：%2（%3）</translation>
    </message>
    <message>
        <source>Types</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Params</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>One run</source>
        <translation>单次运行</translation>
    </message>
    <message>
        <source>MACs</source>
        <translation>MACs</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Multiply-accumulates</source>
        <translation>乘加次数</translation>
    </message>
    <message>
        <source>Total size of all activations in bytes</source>
        <translation>所有激活值的字节数</translation>
    </message>
    <message>
        <source>Whole model</source>
        <translation>整个模型</translation>
    </message>
    <message>
        <source>At %1</source>
        <translation>%1 时</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
</context>
<context>
    <name>lapidary::TargetSelector</name>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>%1 (untested)</source>
        <translation>%1（未测试）</translation>
    </message>
    <message>
        <source>Target File…</source>
        <translation>目标文件…</translation>
    </message>
    <message>
        <source>Target File</source>
        <translation>目标文件</translation>
    </message>
    <message>
        <source>Targets (*.json);;All files (*)</source>
        <translation>目标 (*.json);;所有文件 (*)</translation>
    </message>
</context>
<context>
    <name>lapidary::TensorPage</name>
    <message>
        <source>Opening…</source>
        <translation>正在打开…</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>Compare With</source>
        <translation>比较对象</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 和 %2</translation>
    </message>
</context>
<context>
    <name>lapidary::TensorPane</name>
    <message>
        <source>This tensor has no elements.</source>
        <translation>此张量没有元素。</translation>
    </message>
</context>
<context>
    <name>lapidary::TensorTable</name>
    <message>
        <source>Values</source>
        <translation>值</translation>
    </message>
    <message>
        <source>At most %1 cells can be copied to the clipboard. Select fewer, or save the tensor as CSV.</source>
        <translation>剪贴板最多容纳 %1 个单元格。请缩小选区，或将张量保存为 CSV。</translation>
    </message>
    <message>
        <source>Copied %1 × %2 cells.</source>
        <translation>已复制 %1 × %2 个单元格。</translation>
    </message>
</context>
<context>
    <name>lapidary::TensorTableModel</name>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
</context>
<context>
    <name>lapidary::TensorToolBar</name>
    <message>
        <source>Tensor tools</source>
        <translation>张量工具</translation>
    </message>
    <message>
        <source>&amp;Table</source>
        <translation>表格(&amp;T)</translation>
    </message>
    <message>
        <source>Ctrl+1</source>
        <translation>Ctrl+1</translation>
    </message>
    <message>
        <source>Show the values</source>
        <translation>显示值</translation>
    </message>
    <message>
        <source>&amp;Image</source>
        <translation>图像(&amp;I)</translation>
    </message>
    <message>
        <source>Ctrl+2</source>
        <translation>Ctrl+2</translation>
    </message>
    <message>
        <source>Show the values as an image</source>
        <translation>以图片显示值</translation>
    </message>
    <message>
        <source>He&amp;x</source>
        <translation>十六进制(&amp;X)</translation>
    </message>
    <message>
        <source>Ctrl+H</source>
        <translation>Ctrl+H</translation>
    </message>
    <message>
        <source>Show each element&apos;s bits in hexadecimal</source>
        <translation>以十六进制显示各元素的二进制位</translation>
    </message>
    <message>
        <source>&amp;Shade</source>
        <translation>着色(&amp;S)</translation>
    </message>
    <message>
        <source>Ctrl+B</source>
        <translation>Ctrl+B</translation>
    </message>
    <message>
        <source>Colour the cells by value</source>
        <translation>按值为单元格着色</translation>
    </message>
    <message>
        <source>De&amp;quantize</source>
        <translation>反量化(&amp;Q)</translation>
    </message>
    <message>
        <source>Ctrl+D</source>
        <translation>Ctrl+D</translation>
    </message>
    <message>
        <source>Apply the scale and zero point</source>
        <translation>应用缩放系数和零点</translation>
    </message>
    <message>
        <source>Zoom I&amp;n</source>
        <translation>放大(&amp;N)</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>&amp;Fit</source>
        <translation>适应窗口(&amp;F)</translation>
    </message>
    <message>
        <source>Ctrl+0</source>
        <translation>Ctrl+0</translation>
    </message>
    <message>
        <source>Show the entire image</source>
        <translation>显示整张图片</translation>
    </message>
    <message>
        <source>Save I&amp;mage…</source>
        <translation>保存图片(&amp;P)…</translation>
    </message>
    <message>
        <source>Save the image, as shown, as PNG</source>
        <translation>将当前显示的图片保存为 PNG</translation>
    </message>
    <message>
        <source>Save the values in any format</source>
        <translation>以任意格式保存值</translation>
    </message>
    <message>
        <source>Save Image…</source>
        <translation>保存图片…</translation>
    </message>
    <message>
        <source>An index for each axis, such as 0, 2, 15, or one flat index</source>
        <translation>各轴上的位置（如 0, 2, 15），或一个展平索引</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Copy the selected cells</source>
        <translation>复制所选单元格</translation>
    </message>
    <message>
        <source>&amp;Go to Index</source>
        <translation>转到索引(&amp;G)</translation>
    </message>
    <message>
        <source>Ctrl+G</source>
        <translation>Ctrl+G</translation>
    </message>
    <message>
        <source>Go to an element</source>
        <translation>转到某个元素</translation>
    </message>
    <message>
        <source>Compare &amp;With…</source>
        <translation>与文件比较(&amp;W)…</translation>
    </message>
    <message>
        <source>Show it beside a tensor file, with their difference</source>
        <translation>与张量文件并排显示，并给出差值</translation>
    </message>
    <message>
        <source>Save Tensor &amp;As…</source>
        <translation>张量另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+S</source>
        <translation>Ctrl+Shift+S</translation>
    </message>
    <message>
        <source>Save As…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Compare…</source>
        <translation>比较…</translation>
    </message>
    <message>
        <source>Go to index</source>
        <translation>转到索引</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
</context>
<context>
    <name>lapidary::TensorView</name>
    <message>
        <source>Of: %1</source>
        <translation>统计对象：%1</translation>
    </message>
    <message>
        <source>Dequantized with %1</source>
        <translation>已用 %1 反量化</translation>
    </message>
    <message>
        <source>Of the strings&apos; lengths in bytes</source>
        <translation>按字符串的字节长度统计</translation>
    </message>
    <message>
        <source>Of the magnitudes</source>
        <translation>按模统计</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>%1 at a time; go to an index for others</source>
        <translation>每次显示 %1 个；转到索引可查看其余部分</translation>
    </message>
</context>
<context>
    <name>lapidary::WeightsPanel</name>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Tensors: %1</source>
        <translation>张量：%1</translation>
    </message>
    <message>
        <source>This model has no weights.</source>
        <translation>此模型没有权重。</translation>
    </message>
</context>
<context>
    <name>lapidary::WelcomePage</name>
    <message>
        <source>Drop a model here</source>
        <translation>将模型拖放到此处</translation>
    </message>
    <message>
        <source>An ONNX model opens as a graph; a tensor or an image opens in a table and an image view. Drop two models to compare them.</source>
        <translation>ONNX 模型以计算图打开，张量或图像以表格和图片打开。拖入两个模型可进行比较。</translation>
    </message>
    <message>
        <source>Recent files</source>
        <translation>最近的文件</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>最近</translation>
    </message>
</context>
<context>
    <name>lapidary::Workspace</name>
    <message>
        <source>In/Out</source>
        <translation>输入/输出</translation>
    </message>
    <message>
        <source>Inputs and outputs</source>
        <translation>输入和输出</translation>
    </message>
    <message>
        <source>Outline</source>
        <translation>大纲</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Before/After</source>
        <translation>前后对比</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Costs</source>
        <translation>开销</translation>
    </message>
    <message>
        <source>Edit Input &amp;Shape</source>
        <translation>编辑输入形状(&amp;S)</translation>
    </message>
    <message>
        <source>Edit Shape</source>
        <translation>编辑形状</translation>
    </message>
    <message>
        <source>Reshape &amp;Many Inputs…</source>
        <translation>批量更改输入形状(&amp;M)…</translation>
    </message>
    <message>
        <source>Store &amp;Inferred Shapes</source>
        <translation>存储推断的形状(&amp;I)</translation>
    </message>
    <message>
        <source>Save All &amp;Weights…</source>
        <translation>保存所有权重(&amp;W)…</translation>
    </message>
    <message>
        <source>&amp;Find</source>
        <translation>查找(&amp;F)</translation>
    </message>
    <message>
        <source>Sidebar</source>
        <translation>侧边栏</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>检视器</translation>
    </message>
    <message>
        <source>Problems (%1)</source>
        <translation>问题（%1）</translation>
    </message>
</context>
</TS>
