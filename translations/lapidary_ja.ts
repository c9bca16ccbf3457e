<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja" sourcelanguage="en">
<context>
    <name>lapidary</name>
    <message>
        <source>Fix it with `%1`.</source>
        <translation>`%1` で修正できます。</translation>
    </message>
    <message>
        <source>Fix it with `%1`, which %2.</source>
        <translation>`%1` で修正できます（%2）。</translation>
    </message>
    <message>
        <source>error: %1</source>
        <translation>エラー: %1</translation>
    </message>
    <message>
        <source>warning: %1</source>
        <translation>警告: %1</translation>
    </message>
    <message>
        <source>`%1` has errors: %2.</source>
        <translation>`%1` にエラーが %2 件あります。</translation>
    </message>
    <message>
        <source>`%1` has no errors.</source>
        <translation>`%1` にエラーはありません。</translation>
    </message>
    <message>
        <source>`%1` has no errors, and fits the target: %2.</source>
        <translation>`%1` にエラーはなく、ターゲットに適合します: %2。</translation>
    </message>
    <message>
        <source>The limits of %1 are untested.</source>
        <translation>%1 の制限は未検証です。</translation>
    </message>
    <message>
        <source>tested</source>
        <translation>検証済み</translation>
    </message>
    <message>
        <source>untested</source>
        <translation>未検証</translation>
    </message>
    <message>
        <source>`%1` is not one number.</source>
        <translation>`%1` は単一の数値ではありません。</translation>
    </message>
    <message>
        <source>Values cannot be divided by 0.</source>
        <translation>値を 0 で割ることはできません。</translation>
    </message>
    <message>
        <source>No differences.</source>
        <translation>差分はありません。</translation>
    </message>
    <message>
        <source>`%1` cannot be both the model and the recipe.</source>
        <translation>`%1` をモデルとレシピの両方に指定することはできません。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: the recorded step reads it, and could not be replayed. Choose another output name.</source>
        <translation>`%1` を書き込めません: 記録するステップがこのファイルを読むため、再適用できなくなります。別の出力名を選んでください。</translation>
    </message>
    <message>
        <source>Producer</source>
        <translation>生成元</translation>
    </message>
    <message>
        <source>IR version</source>
        <translation>IR バージョン</translation>
    </message>
    <message>
        <source>Opsets</source>
        <translation>opset</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>ノード</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>パラメーター</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>出力</translation>
    </message>
    <message>
        <source>Overridable initializers</source>
        <translation>上書き可能な初期化子</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>演算子</translation>
    </message>
    <message>
        <source>To write it anyway, add --force.</source>
        <translation>それでも書き込むには、--force を付けてください。</translation>
    </message>
    <message>
        <source>Milliseconds</source>
        <translation>ミリ秒</translation>
    </message>
    <message>
        <source>In `%1`, node `%2` (%3) falls back to the CPU.</source>
        <translation>`%1` では、ノード `%2` (%3) が CPU にフォールバックします。</translation>
    </message>
    <message>
        <source>The provider compiles nodes, so the executed graph cannot be saved.</source>
        <translation>プロバイダーがノードをコンパイルするため、実行グラフを保存できません。</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中央値</translation>
    </message>
    <message>
        <source>95th percentile</source>
        <translation>95 パーセンタイル</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>最大メモリ</translation>
    </message>
    <message>
        <source>Against the first</source>
        <translation>最初のモデルとの比較</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>演算子</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>ノード</translation>
    </message>
    <message>
        <source>Local SQNR</source>
        <translation>局所 SQNR</translation>
    </message>
    <message>
        <source>Accumulated SQNR</source>
        <translation>累積 SQNR</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>出力</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Largest absolute</source>
        <translation>最大絶対誤差</translation>
    </message>
    <message>
        <source>Largest relative</source>
        <translation>最大相対誤差</translation>
    </message>
    <message>
        <source>Cosine</source>
        <translation>コサイン</translation>
    </message>
    <message>
        <source>Output `%1`: %2.</source>
        <translation>出力 `%1`: %2。</translation>
    </message>
    <message>
        <source>`%1` is not one of %2.</source>
        <translation>`%1` は %2 のいずれでもありません。</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>言語(&amp;L)</translation>
    </message>
    <message>
        <source>%1 (model-translated)</source>
        <translation>%1 (モデルによる翻訳)</translation>
    </message>
    <message>
        <source>&amp;System</source>
        <translation>システム(&amp;S)</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>言語</translation>
    </message>
    <message>
        <source>The language changes when Lapidary next starts.</source>
        <translation>言語は Lapidary の次回起動時に切り替わります。</translation>
    </message>
    <message>
        <source>Inspects and edits ONNX models.</source>
        <translation>ONNX モデルを検査、編集します。</translation>
    </message>
    <message>
        <source>Draw the model&apos;s graph, with no display, and exit.</source>
        <translation>画面に表示せずにモデルのグラフを描画して終了します。</translation>
    </message>
    <message>
        <source>Save a screenshot of the window once it is ready, and exit.</source>
        <translation>準備ができたらウィンドウの画像を保存して終了します。</translation>
    </message>
    <message>
        <source>With --export: expand every group.</source>
        <translation>--export と併用: すべてのグループを展開します。</translation>
    </message>
    <message>
        <source>Models and tensors to open.</source>
        <translation>開くモデルとテンソル。</translation>
    </message>
    <message>
        <source>--export takes one model.</source>
        <translation>--export に指定できるモデルは 1 つです。</translation>
    </message>
    <message>
        <source>--screenshot takes the name of a .png file to write, and then the files to open.</source>
        <translation>--screenshot には、書き込む .png ファイルの名前、続いて開くファイルを指定します。</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>テーマ(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>ライト(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>ダーク(&amp;D)</translation>
    </message>
    <message>
        <source>The data ends after %1 bytes, but %2 are needed.</source>
        <translation>データは %1 バイトで終わっていますが、%2 バイト必要です。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: there is no directory `%2`. Create it first.</source>
        <translation>`%1` に書き込めません: フォルダー `%2` がありません。先に作成してください。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: it is not a regular file. Choose another name.</source>
        <translation>`%1` に書き込めません: 通常のファイルではありません。別の名前を指定してください。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: it is read-only. Choose another name.</source>
        <translation>`%1` に書き込めません: 読み取り専用です。別の名前を指定してください。</translation>
    </message>
    <message>
        <source>`%1` is being saved by another program. Try again when it has finished.</source>
        <translation>`%1` は別のプログラムが保存中です。完了してから再試行してください。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: %2. Nothing was replaced; free some disk space or choose another path.</source>
        <translation>`%1` に書き込めません: %2。何も置き換えていません。空き容量を増やすか、別の場所を選んでください。</translation>
    </message>
    <message>
        <source>Cannot create the directory `%1`. Choose another path.</source>
        <translation>フォルダー `%1` を作成できません。別の場所を選んでください。</translation>
    </message>
    <message>
        <source>Cannot write to standard output.</source>
        <translation>標準出力に書き込めません。</translation>
    </message>
    <message>
        <source>Internal error: `%1` is false at %2:%3. Please report this.</source>
        <translation>内部エラー: %2:%3 で `%1` が偽です。報告してください。</translation>
    </message>
    <message>
        <source>There is not enough memory. Close other programs or files, and try again.</source>
        <translation>メモリが不足しています。他のプログラムやファイルを閉じて、再試行してください。</translation>
    </message>
    <message>
        <source>`%1` is a directory. Choose a file in it.</source>
        <translation>`%1` はフォルダーです。その中のファイルを選んでください。</translation>
    </message>
    <message>
        <source>`%1` is not a regular file.</source>
        <translation>`%1` は通常のファイルではありません。</translation>
    </message>
    <message>
        <source>There is no file `%1`.</source>
        <translation>ファイル `%1` がありません。</translation>
    </message>
    <message>
        <source>Cannot read `%1`: %2.</source>
        <translation>`%1` を読み込めません: %2。</translation>
    </message>
    <message>
        <source>Cannot read `%1` at byte %2. Check that its drive is still connected.</source>
        <translation>`%1` のバイト位置 %2 を読み込めません。ドライブが接続されているか確認してください。</translation>
    </message>
    <message>
        <source>`%1` has changed on disk since it was opened. Open it again.</source>
        <translation>`%1` は開いた後にディスク上で変更されました。開き直してください。</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>キャンセルしました。</translation>
    </message>
    <message>
        <source>The model specifies no IR version. Set one, such as 10.</source>
        <translation>モデルに IR バージョンがありません。10 などを設定してください。</translation>
    </message>
    <message>
        <source>The model has IR version %1, and Lapidary supports up to %2. Newer fields are preserved, but not checked.</source>
        <translation>モデルの IR バージョンは %1 ですが、Lapidary の対応は %2 までです。新しい部分は保持されますが、チェックされません。</translation>
    </message>
    <message>
        <source>The graph has no name, which ONNX&apos;s checker requires.</source>
        <translation>グラフに名前がありません。ONNX のチェッカーでは必須です。</translation>
    </message>
    <message>
        <source>The graph has no outputs. Make a value an output.</source>
        <translation>グラフに出力がありません。いずれかの値を出力にしてください。</translation>
    </message>
    <message>
        <source>`%1` is defined more than once. Rename or remove all but one.</source>
        <translation>`%1` が複数回定義されています。1 つを残して、名前を変更するか削除してください。</translation>
    </message>
    <message>
        <source>`%1` is defined in a subgraph, and also outside it. Rename one.</source>
        <translation>`%1` がサブグラフの内と外の両方で定義されています。一方の名前を変更してください。</translation>
    </message>
    <message>
        <source>%1 consumes `%2`, which no input, weight or node defines. Connect it to a value that exists.</source>
        <translation>%1 が参照する `%2` は、どの入力、重み、ノードからも得られません。存在する値に接続してください。</translation>
    </message>
    <message>
        <source>No node produces the output `%1`. Remove it, or rename the intended value.</source>
        <translation>出力 `%1` を生成するノードがありません。削除するか、該当する値の名前を変更してください。</translation>
    </message>
    <message>
        <source>`%1` has no shape, which ONNX&apos;s checker requires. Declare one.</source>
        <translation>`%1` に形状がありません。ONNX のチェッカーでは必須のため、指定してください。</translation>
    </message>
    <message>
        <source>%1 consumes `%2` before %3 produces it: the nodes are out of order, or form a cycle.</source>
        <translation>%1 が、%3 で生成される前の `%2` を参照しています: ノードの順序が正しくないか、循環しています。</translation>
    </message>
    <message>
        <source>Several nodes are named `%1`, which ONNX Runtime rejects.</source>
        <translation>`%1` という名前のノードが複数あります。ONNX Runtime はこれを受け付けません。</translation>
    </message>
    <message>
        <source>`%1` has no type, which every input and output needs.</source>
        <translation>`%1` に型がありません。入力と出力には型が必要です。</translation>
    </message>
    <message>
        <source>`%1` is declared as %2, but is %3. Correct its declaration, or store the inferred shapes.</source>
        <translation>`%1` は %2 と宣言されていますが、実際は %3 です。宣言を修正するか、推論した形状を格納してください。</translation>
    </message>
    <message>
        <source>The tensor `%1` stores its elements in more than one way.</source>
        <translation>テンソル `%1` の要素が複数の方法で格納されています。</translation>
    </message>
    <message>
        <source>%1 does not exist in opset %2. Upgrade the model&apos;s opset.</source>
        <translation>%1 は opset %2 に存在しません。モデルの opset を上げてください。</translation>
    </message>
    <message>
        <source>%1 is not a known operator in the domain `%2`, so it is not checked. The runtime must provide it.</source>
        <translation>%1 はドメイン `%2` の演算子として Lapidary が認識していないため、チェックされません。ランタイム側で提供する必要があります。</translation>
    </message>
    <message>
        <source>%1 is in the domain `%2`, for which the model imports no opset.</source>
        <translation>%1 はドメイン `%2` に属しますが、モデルはその opset をインポートしていません。</translation>
    </message>
    <message>
        <source>%1 is deprecated in opset %2. Replace it.</source>
        <translation>%1 は opset %2 で非推奨です。置き換えてください。</translation>
    </message>
    <message>
        <source>%1 is not valid: %2</source>
        <translation>%1 は無効です: %2</translation>
    </message>
    <message>
        <source>Domain</source>
        <translation>ドメイン</translation>
    </message>
    <message>
        <source>Model version</source>
        <translation>モデルバージョン</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>説明</translation>
    </message>
    <message>
        <source>Graph name</source>
        <translation>グラフ名</translation>
    </message>
    <message>
        <source>Opset %1</source>
        <translation>opset %1</translation>
    </message>
    <message>
        <source>Metadata %1</source>
        <translation>メタデータ %1</translation>
    </message>
    <message>
        <source>Inputs of %1</source>
        <translation>%1 の入力</translation>
    </message>
    <message>
        <source>Outputs of %1</source>
        <translation>%1 の出力</translation>
    </message>
    <message>
        <source>Defaults of %1</source>
        <translation>%1 の既定値</translation>
    </message>
    <message>
        <source>not compared: %1</source>
        <translation>未比較: %1</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名前</translation>
    </message>
    <message>
        <source>Node added</source>
        <translation>ノード追加</translation>
    </message>
    <message>
        <source>Node removed</source>
        <translation>ノード削除</translation>
    </message>
    <message>
        <source>Node changed</source>
        <translation>ノード変更</translation>
    </message>
    <message>
        <source>Attribute</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>重み</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>モデル</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>変更</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>変更前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>変更後</translation>
    </message>
    <message>
        <source>Largest difference</source>
        <translation>最大の差</translation>
    </message>
    <message>
        <source>Cannot scale `%1`: its element type is %2.</source>
        <translation>`%1` をスケーリングできません: 内容が %2 です。</translation>
    </message>
    <message>
        <source>Cannot read standard input.</source>
        <translation>標準入力を読み込めません。</translation>
    </message>
    <message>
        <source>Cannot read standard input: %1</source>
        <translation>標準入力を読み込めません: %1</translation>
    </message>
    <message>
        <source>`%1` is read as a model, and dimensions, element types and scales apply to tensors. Use `reshape` or `precision` to change a model.</source>
        <translation>`%1` はモデルとして読み込まれますが、次元、要素型、スケールはテンソル用の指定です。モデルを変更するには `reshape` か `precision` を使ってください。</translation>
    </message>
    <message>
        <source>`%1` is a model, and `%2` can store only one tensor. To write a file for each weight, put a * in the name, as in `weights/*.npy`.</source>
        <translation>`%1` はモデルですが、`%2` にはテンソルが 1 つしか入りません。重みごとにファイルを作るには、`weights/*.npy` のように名前に * を入れてください。</translation>
    </message>
    <message>
        <source>Cannot convert `%1`: %2 Correct the dimensions.</source>
        <translation>`%1` を変換できません: %2次元を修正してください。</translation>
    </message>
    <message>
        <source>The scaled values were rounded to integers.</source>
        <translation>スケーリング後の値を整数に丸めました。</translation>
    </message>
    <message>
        <source>In `%1`, %2 All were written, as the output stores no dimensions.</source>
        <translation>`%1`: %2出力は次元を保持しないため、すべて書き込みました。</translation>
    </message>
    <message>
        <source>`%1` is not a generator. Use zeros, ones, values, iota or random.</source>
        <translation>`%1` はジェネレーターではありません。zeros、ones、values、iota、random のいずれかを使ってください。</translation>
    </message>
    <message>
        <source>`%1` requires a numeric element type and static dimensions.</source>
        <translation>`%1` には、数値の要素型とすべての次元の指定が必要です。</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Item %1</source>
        <translation>項目 %1</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>`%1` is not %2.</source>
        <translation>`%1` は無効です。%2を指定してください。</translation>
    </message>
    <message>
        <source>a list of dimensions, such as 1,3,224,224</source>
        <translation>次元のリスト (例: 1,3,224,224)</translation>
    </message>
    <message>
        <source>a number or a range counted from 1, such as 2, 2-5 or 2-</source>
        <translation>1 から数えた番号または範囲 (例: 2、2-5、2-)</translation>
    </message>
    <message>
        <source>an element type, such as float32, float16, uint8, int64 or bool</source>
        <translation>要素型 (例: float32、float16、uint8、int64、bool)</translation>
    </message>
    <message>
        <source>a list of numbers, such as 0.485,0.456,0.406 or 1/255</source>
        <translation>数値のリスト (例: 0.485,0.456,0.406 や 1/255)</translation>
    </message>
    <message>
        <source>a range from a lower number to a higher one, such as -1,1</source>
        <translation>小さい数から大きい数への範囲 (例: -1,1)</translation>
    </message>
    <message>
        <source>a width and a height, such as 640x480</source>
        <translation>幅と高さ (例: 640x480)</translation>
    </message>
    <message>
        <source>Simplify</source>
        <translation>簡略化</translation>
    </message>
    <message>
        <source>Simplify and fuse</source>
        <translation>簡略化と融合</translation>
    </message>
    <message>
        <source>Fuse</source>
        <translation>融合</translation>
    </message>
    <message>
        <source>Convert to %1</source>
        <translation>%1 に変換</translation>
    </message>
    <message>
        <source>Quantize to %1</source>
        <translation>%1 に量子化</translation>
    </message>
    <message>
        <source>  `%1` nodes replaced by ONNX&apos;s definition: %2</source>
        <translation>  ONNX の定義で置き換えた `%1` ノード: %2</translation>
    </message>
    <message>
        <source>Expand %1</source>
        <translation>%1 を展開</translation>
    </message>
    <message>
        <source>Cannot expand `%1`: the model has no such operator.</source>
        <translation>`%1` を展開できません: モデルにその演算子はありません。</translation>
    </message>
    <message>
        <source>Cannot expand %1: ONNX has no function definition for it in this opset, or the types of its inputs are unknown.</source>
        <translation>%1 を展開できません: この opset には他の演算子による ONNX の定義がないか、入力の型が不明です。</translation>
    </message>
    <message>
        <source>Converted opset %1 to %2.</source>
        <translation>opset を %1 から %2 に変更しました。</translation>
    </message>
    <message>
        <source>Cannot convert to opset %1. Choose one from %2 to %3.</source>
        <translation>opset %1 には変更できません。%2～%3 から選んでください。</translation>
    </message>
    <message>
        <source>Cannot convert to IR version %1. Choose one from %2 to %3.</source>
        <translation>IR バージョン %1 には変更できません。%2～%3 から選んでください。</translation>
    </message>
    <message>
        <source>Convert to opset %1</source>
        <translation>opset %1 に変更</translation>
    </message>
    <message>
        <source>IR version %1</source>
        <translation>IR バージョン %1</translation>
    </message>
    <message>
        <source>Convert to IR version %1</source>
        <translation>IR バージョン %1 に変更</translation>
    </message>
    <message>
        <source>Replaced `%1` by its definition.</source>
        <translation>`%1` をその定義で置き換えました。</translation>
    </message>
    <message>
        <source>The model is at that version already.</source>
        <translation>モデルはすでにそのバージョンです。</translation>
    </message>
    <message>
        <source>Converted IR version %1 to %2.</source>
        <translation>IR バージョンを %1 から %2 に変更しました。</translation>
    </message>
    <message>
        <source>Functions inlined: %1</source>
        <translation>インライン展開した関数: %1</translation>
    </message>
    <message>
        <source>  %1, where `%2` reaches %3</source>
        <translation>  %1 (`%2` が %3 に到達)</translation>
    </message>
    <message>
        <source>Nodes whose values exceed 65,504, and will overflow in float16: %1</source>
        <translation>値が 65,504 を超え、float16 でオーバーフローするノード: %1</translation>
    </message>
    <message>
        <source>Nodes kept in float32, because their values exceed 65,504: %1</source>
        <translation>値が 65,504 を超えるため float32 のままにしたノード: %1</translation>
    </message>
    <message>
        <source>Nodes kept in float32, because the verification fails with them in float16: %1</source>
        <translation>float16 では検証に失敗するため float32 のままにしたノード: %1</translation>
    </message>
    <message>
        <source>Kept in %1, as requested: %2</source>
        <translation>指定により %1 のまま: %2</translation>
    </message>
    <message>
        <source>Kept in %1, because their values are outside the float16 range: %2</source>
        <translation>float16 では値が失われるため %1 のまま: %2</translation>
    </message>
    <message>
        <source>Kept in %1, because they do not support the target type: %2</source>
        <translation>変換先の型に対応していないため %1 のまま: %2</translation>
    </message>
    <message>
        <source>Kept in %1, because they could overflow internally: %2</source>
        <translation>内部でオーバーフローする可能性があるため %1 のまま: %2</translation>
    </message>
    <message>
        <source>Kept in %1, so that they fuse with their quantization nodes: %2</source>
        <translation>量子化ノードと融合できるように %1 のまま: %2</translation>
    </message>
    <message>
        <source>Kept in %1, because they compute sizes or indices: %2</source>
        <translation>サイズや位置を計算するため %1 のまま: %2</translation>
    </message>
    <message>
        <source>Converted from %1 to %2.</source>
        <translation>%1 から %2 に変換しました。</translation>
    </message>
    <message>
        <source>Constants clamped to the range of float16: %1</source>
        <translation>float16 の範囲にクランプした定数: %1</translation>
    </message>
    <message>
        <source>  `%1`, of magnitude %2</source>
        <translation>  `%1` (絶対値 %2)</translation>
    </message>
    <message>
        <source>`%1` remains float32, because it requires that range or precision.</source>
        <translation>`%1` はその範囲または精度が必要なため float32 のままです。</translation>
    </message>
    <message>
        <source>Overridable weights keep their type, as inputs do: %1. Convert them to constants first.</source>
        <translation>呼び出し側が上書きできる重みは、入力と同様に型を維持します: %1。先に定数に変換してください。</translation>
    </message>
    <message>
        <source>The model cannot be executed here, so values were not checked for overflow.</source>
        <translation>この環境ではモデルを実行できないため、オーバーフローする値は調べていません。</translation>
    </message>
    <message>
        <source>There is nothing in %1 to convert.</source>
        <translation>変換できる %1 の値はありません。</translation>
    </message>
    <message>
        <source>The edit would change the output `%1`: %2.</source>
        <translation>この編集では出力 `%1` が変わります: %2。</translation>
    </message>
    <message>
        <source>ONNX Runtime would no longer load the model with its default optimizations. %1</source>
        <translation>ONNX Runtime が既定の最適化でモデルを読み込めなくなります。%1</translation>
    </message>
    <message>
        <source>They discard the output `%1`.</source>
        <translation>出力 `%1` が失われます。</translation>
    </message>
    <message>
        <source>Try turning the weights that a caller can override into constants first.</source>
        <translation>呼び出し側が上書きできる重みを、先に定数に変えてみてください。</translation>
    </message>
    <message>
        <source>The edit cannot be verified, as the model does not run. %1</source>
        <translation>モデルを実行できないため、編集を検証できません。%1</translation>
    </message>
    <message>
        <source>The edit cannot be verified, as the model does not run on random inputs. Provide samples that it runs on. %1</source>
        <translation>モデルがランダムな入力で実行できないため、編集を検証できません。実行できるサンプルを指定してください。%1</translation>
    </message>
    <message>
        <source>The edited model does not run on the CPU, and so cannot be verified. %1</source>
        <translation>編集後のモデルは CPU で実行できないため、検証できません。%1</translation>
    </message>
    <message>
        <source>Random inputs can exaggerate the error; try real samples.</source>
        <translation>ランダムな入力では誤差が大きく出ることがあります。実際のサンプルで試してください。</translation>
    </message>
    <message>
        <source>ONNX&apos;s checker would no longer accept the model, because its shape inference fails.</source>
        <translation>形状推論が失敗するため、ONNX のチェッカーがモデルを受け付けなくなります。</translation>
    </message>
    <message>
        <source>the samples</source>
        <translation>サンプル</translation>
    </message>
    <message>
        <source>random inputs</source>
        <translation>ランダム入力</translation>
    </message>
    <message>
        <source>Verified on %1: the outputs are identical.</source>
        <translation>%1で検証しました: 出力は完全に一致します。</translation>
    </message>
    <message>
        <source>Verified on %1: the outputs differ by at most %2.</source>
        <translation>%1で検証しました: 出力の差は最大 %2 です。</translation>
    </message>
    <message>
        <source>Not verified, as asked.</source>
        <translation>指定により、検証していません。</translation>
    </message>
    <message>
        <source>The model has training graphs, which this edit would not follow. Export it for inference.</source>
        <translation>モデルに学習グラフがありますが、この編集は反映されません。推論用にエクスポートしてください。</translation>
    </message>
    <message>
        <source>Value `%1` has more than one definition. Rename or remove the duplicates.</source>
        <translation>値 `%1` が複数回定義されています。重複している値の名前を変更するか、削除してください。</translation>
    </message>
    <message>
        <source>%1 depends on its own result. Fix the model&apos;s errors first.</source>
        <translation>%1 は自身の結果に依存しています。先にモデルのエラーを修正してください。</translation>
    </message>
    <message>
        <source>The model has no input `%1`.</source>
        <translation>モデルに入力 `%1` はありません。</translation>
    </message>
    <message>
        <source>No node produces the output `%1`.</source>
        <translation>出力 `%1` を生成するノードがありません。</translation>
    </message>
    <message>
        <source>The model is nested too deeply to pass to the worker process.</source>
        <translation>モデルの入れ子が深すぎて、ヘルパープロセスに渡せません。</translation>
    </message>
    <message>
        <source>The size limit is %1 bytes. It must be 0 or more.</source>
        <translation>サイズの上限が %1 バイトになっています。0 以上を指定してください。</translation>
    </message>
    <message>
        <source>There is nothing to simplify.</source>
        <translation>簡略化できる箇所はありません。</translation>
    </message>
    <message>
        <source>Simplified from %1 nodes to %2.</source>
        <translation>%1 ノードから %2 ノードに簡略化しました。</translation>
    </message>
    <message>
        <source>folded to constants: %1</source>
        <translation>定数への畳み込み: %1</translation>
    </message>
    <message>
        <source>constant branches inlined: %1</source>
        <translation>確定した分岐のインライン化: %1</translation>
    </message>
    <message>
        <source>common subexpressions eliminated: %1</source>
        <translation>重複の統合: %1</translation>
    </message>
    <message>
        <source>no-ops eliminated: %1</source>
        <translation>no-op の削除: %1</translation>
    </message>
    <message>
        <source>patterns applied: %1</source>
        <translation>連鎖の短縮: %1</translation>
    </message>
    <message>
        <source>Some constants could not be computed, and remain nodes. %1</source>
        <translation>一部の定数は計算できず、ノードのまま残ります。%1</translation>
    </message>
    <message>
        <source>Overridable weights are not folded: %1. Convert them to constants first.</source>
        <translation>呼び出し側が上書きできる重みは畳み込まれません: %1。先に定数に変換してください。</translation>
    </message>
    <message>
        <source>Cannot start `%1`: %2. Install Lapidary again.</source>
        <translation>`%1` を起動できません: %2。Lapidary を再インストールしてください。</translation>
    </message>
    <message>
        <source>The worker process crashed or ran out of memory while %1.</source>
        <translation>%1中にヘルパープロセスがクラッシュしたか、メモリが不足しました。</translation>
    </message>
    <message>
        <source>Its last output was: %1</source>
        <translation>最後の出力: %1</translation>
    </message>
    <message>
        <source>Running the model timed out after %1 s. If it needs longer, increase the timeout with --timeout, or in Tools &gt; Runtime.</source>
        <translation>モデルの実行が %1 秒でタイムアウトしました。さらに時間が必要な場合は、--timeout または「ツール &gt; ランタイム」で上限を上げてください。</translation>
    </message>
    <message>
        <source>running the model</source>
        <translation>モデルの実行</translation>
    </message>
    <message>
        <source>The model uses opset %1, and the target supports %2 at most.</source>
        <translation>モデルは opset %1 ですが、ターゲットの対応は %2 までです。</translation>
    </message>
    <message>
        <source>%1 cannot be converted to opset %2: %3.</source>
        <translation>%1 は opset %2 では表現できません: %3。</translation>
    </message>
    <message>
        <source>%1 was introduced in opset %2.</source>
        <translation>%1 は opset %2 で導入されました。</translation>
    </message>
    <message>
        <source>The model uses opset %1, and the target needs %2 or later.</source>
        <translation>モデルは opset %1 を使用していますが、ターゲットには %2 以降が必要です。</translation>
    </message>
    <message>
        <source>The model has IR version %1, and the target supports %2 at most.</source>
        <translation>モデルの IR バージョンは %1 ですが、ターゲットの上限は %2 です。</translation>
    </message>
    <message>
        <source>%1 calls a local function, which the target does not support.</source>
        <translation>%1 はローカル関数を呼び出しますが、ターゲットは対応していません。</translation>
    </message>
    <message>
        <source>%1 has %2, which the target does not support.</source>
        <translation>%1 には %2 があり、ターゲットは対応していません。</translation>
    </message>
    <message>
        <source>%1 has %2, for which the target computes wrong values.</source>
        <translation>%1 には %2 があり、ターゲットは誤った値を計算します。</translation>
    </message>
    <message>
        <source>%1 has a tensor of a rank above %2, which the target does not support.</source>
        <translation>%1 にはランクが %2 を超えるテンソルがあり、ターゲットは対応していません。</translation>
    </message>
    <message>
        <source>%1 requires `%2`, which the target does not support.</source>
        <translation>%1 には `%2` が必要ですが、ターゲットは対応していません。</translation>
    </message>
    <message>
        <source>`%1` is %2, which the target does not support.</source>
        <translation>`%1` は %2 ですが、ターゲットは対応していません。</translation>
    </message>
    <message>
        <source>The input `%1` has no static shape: %2.</source>
        <translation>入力 `%1` の形状が固定されていません: %2。</translation>
    </message>
    <message>
        <source>`%1` has no static shape: %2.</source>
        <translation>`%1` の形状が固定されていません: %2。</translation>
    </message>
    <message>
        <source>its type is unknown</source>
        <translation>型が不明です</translation>
    </message>
    <message>
        <source>The output `%1` is always %2, but is declared as %3.</source>
        <translation>出力 `%1` は常に %2 ですが、%3 と宣言されています。</translation>
    </message>
    <message>
        <source>`%1` set</source>
        <translation>`%1` の指定</translation>
    </message>
    <message>
        <source>`%1` omitted</source>
        <translation>`%1` の省略</translation>
    </message>
    <message>
        <source>a computed input %1</source>
        <translation>計算される入力 %1</translation>
    </message>
    <message>
        <source>a constant input %1</source>
        <translation>定数の入力 %1</translation>
    </message>
    <message>
        <source>an output %1</source>
        <translation>出力 %1</translation>
    </message>
    <message>
        <source>an input of type %1</source>
        <translation>%1 型の入力</translation>
    </message>
    <message>
        <source>an input of rank %1</source>
        <translation>ランク %1 の入力</translation>
    </message>
    <message>
        <source>an input that is not from `%1`</source>
        <translation>`%1` 以外からの入力</translation>
    </message>
    <message>
        <source>an input from `%1`</source>
        <translation>`%1` からの入力</translation>
    </message>
    <message>
        <source>a constant that `%1` also uses</source>
        <translation>`%1` も使う定数</translation>
    </message>
    <message>
        <source>outputs of different shapes</source>
        <translation>形状の異なる出力</translation>
    </message>
    <message>
        <source>an output of the same shape</source>
        <translation>同じ形状の出力</translation>
    </message>
    <message>
        <source>inputs of different shapes</source>
        <translation>形状の異なる入力</translation>
    </message>
    <message>
        <source>static shapes</source>
        <translation>固定形状</translation>
    </message>
    <message>
        <source>opset %1 at most</source>
        <translation>opset %1 以下</translation>
    </message>
    <message>
        <source>rank %1 at most</source>
        <translation>ランク %1 以下</translation>
    </message>
    <message>
        <source>a list of %1 operators</source>
        <translation>%1 個の演算子のリスト</translation>
    </message>
    <message>
        <source>no %1</source>
        <translation>%1 なし</translation>
    </message>
    <message>
        <source>It is not JSON: %1.</source>
        <translation>JSON ではありません: %1。</translation>
    </message>
    <message>
        <source>A target file needs `&quot;lapidary_target&quot;: %1`.</source>
        <translation>ターゲットファイルには `&quot;lapidary_target&quot;: %1` が必要です。</translation>
    </message>
    <message>
        <source>It must be %1 or more.</source>
        <translation>%1 以上にしてください。</translation>
    </message>
    <message>
        <source>`%1` is not an operator name.</source>
        <translation>`%1` は演算子名ではありません。</translation>
    </message>
    <message>
        <source>Cannot read the target `%1`, line %2: %3</source>
        <translation>ターゲット `%1` を読み込めません（%2 行目）: %3</translation>
    </message>
    <message>
        <source>Cannot read the target `%1`, line %2, key `%3`: %4</source>
        <translation>ターゲット `%1` を読み込めません（%2 行目、キー `%3`）: %4</translation>
    </message>
    <message>
        <source>There is no such key. Use these: %1.</source>
        <translation>そのキーはありません。次のキーを使用してください: %1。</translation>
    </message>
    <message>
        <source>A limit needs the name of its `operator`.</source>
        <translation>制限には `operator` の名前が必要です。</translation>
    </message>
    <message>
        <source>Write NAME=VALUE, NAME!=VALUE or NAME&lt;NUMBER, not `%1`.</source>
        <translation>`%1` ではなく、NAME=VALUE、NAME!=VALUE、NAME&lt;NUMBER のいずれかで記述してください。</translation>
    </message>
    <message>
        <source>A limit needs a condition. To exclude an operator, omit it from `operators`.</source>
        <translation>制限には条件が必要です。演算子を除外するには、`operators` から省いてください。</translation>
    </message>
    <message>
        <source>It must be from 1 to 127.</source>
        <translation>1 から 127 の範囲にしてください。</translation>
    </message>
    <message>
        <source>There is no target `%1`. Specify a JSON file, or one of these: %2.</source>
        <translation>ターゲット `%1` はありません。JSON ファイルか、次のいずれかを指定してください: %2。</translation>
    </message>
    <message>
        <source>`%1` is too large for a target. Choose a JSON file.</source>
        <translation>`%1` はターゲットとしては大きすぎます。JSON ファイルを選択してください。</translation>
    </message>
    <message>
        <source>`%1` is too large for a list of operators. Choose a text file with one name per line.</source>
        <translation>`%1` は演算子のリストとしては大きすぎます。1 行に 1 つ名前を書いたテキストファイルを選んでください。</translation>
    </message>
    <message>
        <source>`%1` contains `%2`, which is not an operator name. Write one per line, such as Conv or com.microsoft.Gelu.</source>
        <translation>`%1` にある `%2` は演算子名ではありません。Conv や com.microsoft.Gelu のように、1 行に 1 つ書いてください。</translation>
    </message>
    <message>
        <source>`%1` lists no operators. Write one per line, such as Conv or com.microsoft.Gelu.</source>
        <translation>`%1` に演算子がありません。Conv や com.microsoft.Gelu のように、1 行に 1 つ書いてください。</translation>
    </message>
    <message>
        <source>graph (nodes: %1)</source>
        <translation>グラフ (ノード数: %1)</translation>
    </message>
    <message>
        <source>node `%1` (%2)</source>
        <translation>ノード `%1` (%2)</translation>
    </message>
    <message>
        <source>the %1 node that produces `%2`</source>
        <translation>`%2` を生成する %1 ノード</translation>
    </message>
    <message>
        <source>a %1 node with no name and no output</source>
        <translation>名前も出力もない %1 ノード</translation>
    </message>
    <message>
        <source>`%1` is ambiguous: it has %2 matches. Write `%1#1` for the first, and so on.</source>
        <translation>`%1` には %2 個の候補があります。1 つ目なら `%1#1` のように指定してください。</translation>
    </message>
    <message>
        <source>The model has no node `%1`, nor one that produces a value of that name.</source>
        <translation>モデルにはノード `%1` も、その名前の値を生成するノードもありません。</translation>
    </message>
    <message>
        <source>`%1` is inside a subgraph or function. Choose a value of the main graph.</source>
        <translation>`%1` はサブグラフまたは関数の中にあります。メイングラフの値を選んでください。</translation>
    </message>
    <message>
        <source>There is no input `%1`. The inputs are: %2.</source>
        <translation>入力 `%1` はありません。入力の一覧: %2。</translation>
    </message>
    <message>
        <source>There is no output `%1`. The outputs are: %2.</source>
        <translation>出力 `%1` はありません。出力の一覧: %2。</translation>
    </message>
    <message>
        <source>the input</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>Cannot reshape `%1`: it has a default value, which determines its shape.</source>
        <translation>`%1` の形状を変更できません: 既定値があり、形状が固定されています。</translation>
    </message>
    <message>
        <source>`%1` is of type %2, which has no shape.</source>
        <translation>`%1` の型は %2 で、形状を持ちません。</translation>
    </message>
    <message>
        <source>Cannot set `%1` to `%2`. %3</source>
        <translation>`%1` を `%2` に設定できません。%3</translation>
    </message>
    <message>
        <source>No input or output has a dimension named `%1`. The names are: %2.</source>
        <translation>`%1` という名前のサイズを持つ入力や出力はありません。名前の一覧: %2。</translation>
    </message>
    <message numerus="yes">
        <source>Cannot set %n inputs to these shapes: </source>
        <translation>
            <numerusform>%n 個の入力をこれらの形状にできません: </numerusform>
        </translation>
    </message>
    <message>
        <source>Cannot set `%1` to %2: </source>
        <translation>`%1` を %2 に設定できません: </translation>
    </message>
    <message>
        <source>%1 produces it with the shape %2.</source>
        <translation>%1 によって形状は %2 になります。</translation>
    </message>
    <message>
        <source>Cannot set `%1` to %2: %3 Use that shape, or change the inputs so that they produce it.</source>
        <translation>`%1` を %2 に設定できません: %3その形状を使うか、目的の形状になるよう入力を変更してください。</translation>
    </message>
    <message>
        <source>`%1` was declared as requested, although %2</source>
        <translation>`%1` を指定どおりに宣言しました。ただし、%2</translation>
    </message>
    <message>
        <source>`%1` cannot both follow the size and be kept. Remove one of the two.</source>
        <translation>`%1` をサイズに追従させ、かつ維持することはできません。どちらかを削除してください。</translation>
    </message>
    <message>
        <source>No node matches `%1`. Apply the change without it to list the nodes that need a decision.</source>
        <translation>`%1` に一致するノードはありません。これを指定せずに適用すると、判断が必要なノードが一覧されます。</translation>
    </message>
    <message>
        <source>Applied as requested, although %1</source>
        <translation>指定どおりに適用しました。ただし、%1</translation>
    </message>
    <message>
        <source>`%1` keeps %2, which may depend on the size.</source>
        <translation>`%1` は %2 を維持します。この値はサイズに依存する可能性があります。</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 を %2</translation>
    </message>
    <message numerus="yes">
        <source>Change %n shapes</source>
        <translation>
            <numerusform>%n 個の形状を変更</numerusform>
        </translation>
    </message>
    <message>
        <source>Set %1</source>
        <translation>設定: %1</translation>
    </message>
    <message>
        <source>Cannot expand `%1`: it is of type %2, not a tensor. Specify the outputs to expand.</source>
        <translation>`%1` を拡張できません: 型が %2 で、テンソルではありません。拡張する出力を指定してください。</translation>
    </message>
    <message>
        <source>Cannot expand `%1`: its rank is unknown, so the axis must be non-negative.</source>
        <translation>`%1` を拡張できません: ランクが不明なため、軸は先頭から数えてください。</translation>
    </message>
    <message>
        <source>Cannot expand `%1` at axis %2: it is %3, so choose an axis from %4 to %5.</source>
        <translation>`%1` を軸 %2 で拡張できません: %3 のため、%4～%5 の軸を選んでください。</translation>
    </message>
    <message>
        <source>Expand %1 at axis %2</source>
        <translation>%1 を軸 %2 で拡張</translation>
    </message>
    <message>
        <source>the outputs</source>
        <translation>出力</translation>
    </message>
    <message>
        <source>&amp;Expand Output Dimension…</source>
        <translation>出力の次元を拡張(&amp;E)…</translation>
    </message>
    <message>
        <source>An axis of size 1 is inserted into each output, which keeps its name. 0 inserts it first, and −1 last.</source>
        <translation>それぞれにサイズ 1 の軸が追加され、名前は変わりません。0 は先頭、−1 は末尾に追加します。</translation>
    </message>
    <message>
        <source>Specify what to extract: start values, end values, or nodes.</source>
        <translation>切り出す位置として、始点の値、終点の値、またはノードを指定してください。</translation>
    </message>
    <message>
        <source>`%1` is not visible from the subgraph of the other values. Choose values of one branch or loop body.</source>
        <translation>`%1` は他の値のサブグラフから参照できません。1 つの分岐またはループ本体の値を選んでください。</translation>
    </message>
    <message>
        <source>%1 is inside a function. Expand the function first, with Change Opset.</source>
        <translation>%1 は関数の内部にあります。先に「opset を変更」で関数を展開してください。</translation>
    </message>
    <message>
        <source>No output depends on %1. Specify the end values.</source>
        <translation>%1 に依存する出力がありません。終点の値を指定してください。</translation>
    </message>
    <message>
        <source>The extracted model does not consume `%1`, which is still declared as an input.</source>
        <translation>この部分は `%1` を参照しませんが、入力として残ります。</translation>
    </message>
    <message>
        <source>The extracted model also requires these inputs: %1.</source>
        <translation>この部分には次の入力も必要です: %1。</translation>
    </message>
    <message>
        <source>Extract %1</source>
        <translation>%1 を抽出</translation>
    </message>
    <message>
        <source>Extract from %1 on</source>
        <translation>%1 以降を抽出</translation>
    </message>
    <message>
        <source>Extract up to %1</source>
        <translation>%1 までを抽出</translation>
    </message>
    <message>
        <source>Extract from %1 to %2</source>
        <translation>%1 から %2 までを抽出</translation>
    </message>
    <message>
        <source>The training graphs apply to the whole model, and were omitted.</source>
        <translation>学習グラフはモデル全体に属するため、除外しました。</translation>
    </message>
    <message>
        <source>The models have different values for the metadata `%1`. Change or remove it in one, or merge anyway to keep both.</source>
        <translation>メタデータ `%1` の値がモデル間で異なります。一方で変更または削除するか、そのままマージして両方を残してください。</translation>
    </message>
    <message>
        <source>The second model&apos;s metadata `%1` is now `%2`.</source>
        <translation>2 つ目のモデルのメタデータ `%1` は `%2` になりました。</translation>
    </message>
    <message>
        <source>The models have different device configurations named `%1`. Rename one.</source>
        <translation>`%1` という名前のデバイス構成がモデル間で異なります。一方の名前を変更してください。</translation>
    </message>
    <message>
        <source>The result requires `%1`, which is not among its inputs. Add it, or connect it.</source>
        <translation>結果には `%1` が必要ですが、入力に含まれていません。追加するか、接続してください。</translation>
    </message>
    <message>
        <source>The merged model would have errors: %1</source>
        <translation>マージ後のモデルは動作しません: %1</translation>
    </message>
    <message>
        <source>Merge with %1</source>
        <translation>%1 とマージ</translation>
    </message>
    <message>
        <source>the first model</source>
        <translation>1 つ目のモデル</translation>
    </message>
    <message>
        <source>the second model</source>
        <translation>2 つ目のモデル</translation>
    </message>
    <message>
        <source>In %1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>The upgrade of %1 is not verified. %2</source>
        <translation>%1のアップグレードは検証されていません。%2</translation>
    </message>
    <message>
        <source>Neither model has a value `%1`.</source>
        <translation>どちらのモデルにも値 `%1` はありません。</translation>
    </message>
    <message>
        <source>Both models contribute an input or output named `%1`. Add a prefix to one model, or connect the two.</source>
        <translation>両方のモデルから `%1` という名前の入力または出力が結果に入ります。一方のモデルに接頭辞を付けるか、両者を接続してください。</translation>
    </message>
    <message>
        <source>Upgraded %1 from version %2 to %3 of `%4`.</source>
        <translation>%1の `%4` をバージョン %2 から %3 に上げました。</translation>
    </message>
    <message>
        <source>The input `%1` is connected twice. It accepts one value.</source>
        <translation>入力 `%1` が 2 回接続されています。受け取れる値は 1 つです。</translation>
    </message>
    <message>
        <source>Cannot connect `%1` to `%2`: the first is %3, and the second requires %4. Change the shape or type of one first.</source>
        <translation>`%1` を `%2` に接続できません: 前者は %3 ですが、後者は %4 を受け取ります。先に一方の形状か型を変更してください。</translation>
    </message>
    <message>
        <source>`%1` must have size %2 on axis %3, because `%4` accepts no other size.</source>
        <translation>`%4` が他のサイズを受け付けないため、`%1` の軸 %3 のサイズは %2 である必要があります。</translation>
    </message>
    <message>
        <source>No connection binds the dimension `%1` of the second model to that of the first, so it is renamed to `%2`.</source>
        <translation>2 つ目のモデルのサイズ `%1` を 1 つ目の同名のサイズに結び付ける接続がないため、`%2` にしました。</translation>
    </message>
    <message>
        <source>`%1` cannot be an input of the result: it is connected, or is not an input.</source>
        <translation>`%1` は結果の入力にできません: 接続済みか、入力ではありません。</translation>
    </message>
    <message>
        <source>The overridable weight `%1` of %2 is now `%3`.</source>
        <translation>%2の上書き可能な重み `%1` は `%3` になりました。</translation>
    </message>
    <message>
        <source>%1 and %2 would both be named `%3`. Choose another name.</source>
        <translation>%1 と %2 がどちらも `%3` という名前になります。別の名前を指定してください。</translation>
    </message>
    <message>
        <source>Cannot rename `%1`: the new name is empty.</source>
        <translation>`%1` の名前を変更できません: 新しい名前が空です。</translation>
    </message>
    <message>
        <source>Prefix names with %1</source>
        <translation>名前に接頭辞 %1 を追加</translation>
    </message>
    <message>
        <source>Specify the text to find.</source>
        <translation>検索する文字列を指定してください。</translation>
    </message>
    <message>
        <source>`%1` is not a valid regular expression: %2.</source>
        <translation>`%1` は正しい正規表現ではありません: %2。</translation>
    </message>
    <message>
        <source>Replacing `%1` changes no name.</source>
        <translation>`%1` を置換しても変わる名前はありません。</translation>
    </message>
    <message>
        <source>Names changed: %1.</source>
        <translation>変更した名前: %1 件。</translation>
    </message>
    <message>
        <source>Replace “%1” with “%2” in names</source>
        <translation>名前の「%1」を「%2」に置換</translation>
    </message>
    <message>
        <source>`%1` must be %2.</source>
        <translation>`%1` は%2である必要があります。</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>真偽値 (true または false)</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数値</translation>
    </message>
    <message>
        <source>an integer</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>a string</source>
        <translation>引用符で囲んだ文字列</translation>
    </message>
    <message>
        <source>`%1` is not one of its fields.</source>
        <translation>`%1` という設定項目はありません。</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>%1 のいずれか</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>リスト</translation>
    </message>
    <message>
        <source>an object</source>
        <translation>オブジェクト</translation>
    </message>
    <message>
        <source>Choose at least one node.</source>
        <translation>ノードを 1 つ以上選んでください。</translation>
    </message>
    <message>
        <source>%1 and %2 are in different graphs. Choose nodes from one graph.</source>
        <translation>%1 と %2 は別のグラフにあります。同じグラフのノードを選んでください。</translation>
    </message>
    <message>
        <source>The model has no value `%1`.</source>
        <translation>モデルに値 `%1` はありません。</translation>
    </message>
    <message>
        <source>none</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 ほか %2 件</translation>
    </message>
    <message>
        <source>`%1` was both an input and an output. They now differ, so the output is named `%2`.</source>
        <translation>`%1` は入力と出力を兼ねていました。両者が異なるものになったため、出力の名前を `%2` にしました。</translation>
    </message>
    <message>
        <source>`%1` is of type %2, not a tensor.</source>
        <translation>`%1` の型は %2 で、テンソルではありません。</translation>
    </message>
    <message>
        <source>`%1` is %2, which has no axis %3.</source>
        <translation>`%1` は %2 で、軸 %3 がありません。</translation>
    </message>
    <message>
        <source>There is no input or output `%1`.</source>
        <translation>`%1` という入力や出力はありません。</translation>
    </message>
    <message>
        <source>Cast does not support %1.</source>
        <translation>Cast は %1 に対応していません。</translation>
    </message>
    <message>
        <source>Cast supports %1 from opset %2 on, and the model has %3. Upgrade its opset first.</source>
        <translation>Cast が %1 に対応するのは opset %2 以降ですが、モデルは %3 です。先に opset を上げてください。</translation>
    </message>
    <message>
        <source>`%1` has no known axes, so it has no channels. Set its shape first.</source>
        <translation>`%1` は軸が不明なため、チャンネルがありません。先に形状を指定してください。</translation>
    </message>
    <message>
        <source>`%1` has %2 channels on axis %3, but %4 numbers are specified. Specify one, or one per channel.</source>
        <translation>`%1` の軸 %3 は %2 チャンネルですが、数値が %4 個指定されています。1 つだけ、またはチャンネルごとに 1 つ指定してください。</translation>
    </message>
    <message>
        <source>Cannot reverse the channels of `%1`: axis %2 must have a static size of at most %3.</source>
        <translation>`%1` のチャンネルを逆順にできません: 軸 %2 は %3 以下の固定サイズである必要があります。</translation>
    </message>
    <message>
        <source>Cannot resize to `%1`: it is %2, and must be an image with a static height and width. Set its shape first.</source>
        <translation>`%1` に合わせてリサイズできません: これは %2 ですが、高さと幅が静的な画像である必要があります。先に形状を設定してください。</translation>
    </message>
    <message>
        <source>The range of the pixels of `%1` is unknown. Specify the pad value of the letterbox, or a scale.</source>
        <translation>`%1` のピクセルの範囲が不明です。レターボックスのパディング値かスケールを指定してください。</translation>
    </message>
    <message>
        <source>Cannot switch the layout of `%1`: it is %2, and requires batch, channel and spatial axes.</source>
        <translation>`%1` のレイアウトを切り替えられません: %2 ですが、バッチ、チャンネル、空間の軸が必要です。</translation>
    </message>
    <message>
        <source>`%1` is %2, so it seems to have no batch axis. Switch it to HWC instead.</source>
        <translation>`%1` は %2 で、バッチ軸がないようです。代わりに HWC に切り替えてください。</translation>
    </message>
    <message>
        <source>`%1` is %2, so it seems to have a batch axis. Switch between NCHW and NHWC instead.</source>
        <translation>`%1` は %2 で、バッチ軸があるようです。代わりに NCHW と NHWC の間で切り替えてください。</translation>
    </message>
    <message>
        <source>`%1` was %2, which appears to be in that layout already.</source>
        <translation>`%1` は %2 で、すでにそのレイアウトだったようです。</translation>
    </message>
    <message>
        <source>Specify the preprocessing for `%1`: set a scale, mean or deviation, reverse its channels, resize it, or make it uint8.</source>
        <translation>`%1` の前処理を指定してください: スケール、平均、偏差の設定、チャネルの反転、リサイズ、uint8 化のいずれかです。</translation>
    </message>
    <message>
        <source>Cannot scale or shift `%1`: it is %2, not floating-point.</source>
        <translation>`%1` をスケーリングまたはシフトできません: %2 であり、浮動小数点ではありません。</translation>
    </message>
    <message>
        <source>A deviation cannot be 0, as the input is divided by it.</source>
        <translation>入力を標準偏差で割るため、標準偏差を 0 にはできません。</translation>
    </message>
    <message>
        <source>The channels of `%1` are assumed to be on axis %2.</source>
        <translation>`%1` のチャンネルは軸 %2 にあるものとしました。</translation>
    </message>
    <message>
        <source>Preprocessing requires opset %1 or later. Upgrade the model&apos;s opset first.</source>
        <translation>前処理には opset %1 以降が必要です。先にモデルの opset を上げてください。</translation>
    </message>
    <message>
        <source>Change the type of %1 to %2</source>
        <translation>%1 の型を %2 に変更</translation>
    </message>
    <message>
        <source>Switch %1 to %2</source>
        <translation>%1 を %2 に切り替え</translation>
    </message>
    <message>
        <source>Add preprocessing to %1</source>
        <translation>%1 に前処理を追加</translation>
    </message>
    <message>
        <source>Add %1 to the outputs</source>
        <translation>%1 を出力に追加</translation>
    </message>
    <message>
        <source>`%1` is an output already.</source>
        <translation>`%1` はすでに出力です。</translation>
    </message>
    <message>
        <source>Remove %1 from the outputs</source>
        <translation>%1 を出力から削除</translation>
    </message>
    <message>
        <source>A model requires an output. Add another output first.</source>
        <translation>モデルには出力が必要です。先に別の値を出力にしてください。</translation>
    </message>
    <message>
        <source>Cannot remove `%1`: %2 consumes it. Convert it to a constant, or reconnect that node.</source>
        <translation>`%1` を削除できません: %2 が参照しています。定数に変換するか、そのノードを再接続してください。</translation>
    </message>
    <message>
        <source>Cannot remove `%1`: it is an output too. Remove that first.</source>
        <translation>`%1` を削除できません: 出力でもあります。先に出力から削除してください。</translation>
    </message>
    <message>
        <source>Remove %1 from the inputs</source>
        <translation>%1 を入力から削除</translation>
    </message>
    <message>
        <source>Reorder the inputs</source>
        <translation>入力を並べ替え</translation>
    </message>
    <message>
        <source>Reorder the outputs</source>
        <translation>出力を並べ替え</translation>
    </message>
    <message>
        <source>Reorder the inputs and outputs</source>
        <translation>入出力を並べ替え</translation>
    </message>
    <message>
        <source>`%1` has no shape.</source>
        <translation>`%1` に形状がありません。</translation>
    </message>
    <message>
        <source>Cannot set the size of `%1`: it is neither an input nor a symbol of one. The symbols are: %2.</source>
        <translation>`%1` のサイズを設定できません: 入力でも、入力のシンボルでもありません。シンボルの一覧: %2。</translation>
    </message>
    <message>
        <source>The size of `%1` must be an integer, which `%2` is not.</source>
        <translation>`%1` のサイズは整数である必要がありますが、`%2` は整数ではありません。</translation>
    </message>
    <message>
        <source>Read the missing data from %1</source>
        <translation>不足データを %1 から読み込み</translation>
    </message>
    <message>
        <source>Several data files are missing. Choose the directory that contains them, not `%1`.</source>
        <translation>複数のデータファイルが見つかりません。`%1` ではなく、それらがあるフォルダーを選んでください。</translation>
    </message>
    <message>
        <source>The graph needs a name.</source>
        <translation>グラフには名前が必要です。</translation>
    </message>
    <message>
        <source>Cannot remove `%1`: the model has no metadata of that name.</source>
        <translation>`%1` を削除できません: モデルにその名前のメタデータはありません。</translation>
    </message>
    <message>
        <source>An entry of the metadata needs a key.</source>
        <translation>メタデータの項目にはキーが必要です。</translation>
    </message>
    <message>
        <source>Edit the model&apos;s metadata</source>
        <translation>モデルのメタデータを編集</translation>
    </message>
    <message>
        <source>Edit the doc string of %1</source>
        <translation>%1 の説明文を編集</translation>
    </message>
    <message>
        <source>A node is either inserted on a value&apos;s edge, optionally for one consumer, or replaces other nodes.</source>
        <translation>ノードは、値のエッジ上 (特定の参照ノード向けも可) に置くか、他のノードと置き換えるかのどちらかです。</translation>
    </message>
    <message>
        <source>%1 does not consume `%2`.</source>
        <translation>%1 は `%2` を参照していません。</translation>
    </message>
    <message>
        <source>Cannot name an output `%1`: another value has that name.</source>
        <translation>出力に `%1` という名前を付けられません: 同じ名前の値があります。</translation>
    </message>
    <message>
        <source>The nodes to replace produce `%1`, which is in use. Make it an output of the new node.</source>
        <translation>置き換え対象のノードが生成する `%1` は使用中です。新しいノードの出力にしてください。</translation>
    </message>
    <message>
        <source>Replace %1 with %2</source>
        <translation>%1 を %2 に置換</translation>
    </message>
    <message>
        <source>Insert %1 on %2</source>
        <translation>%2 に %1 を挿入</translation>
    </message>
    <message>
        <source>Add a %1 node</source>
        <translation>%1 ノードを追加</translation>
    </message>
    <message>
        <source>A node needs an operator, and its domain a version of 1 or more.</source>
        <translation>ノードには演算子が必要で、そのドメインには 1 以上のバージョンが必要です。</translation>
    </message>
    <message>
        <source>Another node is named `%1`. Choose another name.</source>
        <translation>`%1` という名前のノードがすでにあります。別の名前を指定してください。</translation>
    </message>
    <message>
        <source>There is no operator `%1`. Use `%2`, or specify a domain for a custom operator.</source>
        <translation>演算子 `%1` はありません。`%2` と書くか、独自の演算子ならドメインを指定してください。</translation>
    </message>
    <message>
        <source>Warning: %1</source>
        <translation>警告: %1</translation>
    </message>
    <message>
        <source>`%1` is not an attribute type. Choose from %2.</source>
        <translation>`%1` は属性の型ではありません。%2 から選んでください。</translation>
    </message>
    <message>
        <source>It requires exactly one number.</source>
        <translation>数値を 1 つ指定してください。</translation>
    </message>
    <message>
        <source>It is of type %1, which cannot be entered as text.</source>
        <translation>型が %1 のため、直接入力できません。</translation>
    </message>
    <message>
        <source>An attribute needs a name.</source>
        <translation>属性には名前が必要です。</translation>
    </message>
    <message>
        <source>Cannot set the attribute `%1` to `%2`. %3</source>
        <translation>属性 `%1` を `%2` に設定できません。%3</translation>
    </message>
    <message>
        <source>Delete %1</source>
        <translation>%1 を削除</translation>
    </message>
    <message>
        <source>Cannot bypass %1: it has no input %2 to forward.</source>
        <translation>%1 をバイパスできません: 受け渡す入力 %2 がありません。</translation>
    </message>
    <message>
        <source>Cannot bypass %1: it produces no output. Delete it instead.</source>
        <translation>%1 をバイパスできません: 出力がありません。代わりに削除してください。</translation>
    </message>
    <message>
        <source>Cannot bypass %1: its other output `%2` is in use. Reconnect its consumers first.</source>
        <translation>%1 をバイパスできません: 別の出力 `%2` が使用中です。先にその参照ノードを再接続してください。</translation>
    </message>
    <message>
        <source>Disconnect input %1 of %2</source>
        <translation>%2 の入力 %1 を切断</translation>
    </message>
    <message>
        <source>Connect input %1 of %2 to %3</source>
        <translation>%2 の入力 %1 を %3 に接続</translation>
    </message>
    <message>
        <source>%1 has no input %2. Indices start at 0.</source>
        <translation>%1 に入力 %2 はありません。番号は 0 から数えます。</translation>
    </message>
    <message>
        <source>Cannot remove `%1`: %2 has no such attribute.</source>
        <translation>`%1` を削除できません: %2 にその属性はありません。</translation>
    </message>
    <message>
        <source>These were also inputs, and callers can no longer provide them: %1.</source>
        <translation>次の重みは入力でもあったため、呼び出し側は指定できなくなります: %1。</translation>
    </message>
    <message>
        <source>Set %1 of %2 to %3</source>
        <translation>%2 の %1 を %3 に設定</translation>
    </message>
    <message>
        <source>Edit the attributes of %1</source>
        <translation>%1 の属性を編集</translation>
    </message>
    <message>
        <source>Every node and weight is in use.</source>
        <translation>すべてのノードと重みが使用されています。</translation>
    </message>
    <message>
        <source>Removed nodes: %1, weights: %2, functions: %3.</source>
        <translation>削除したノード: %1、重み: %2、関数: %3。</translation>
    </message>
    <message>
        <source>Rename node %1 to %2</source>
        <translation>ノード %1 の名前を %2 に変更</translation>
    </message>
    <message>
        <source>Bypass %1</source>
        <translation>%1 をバイパス</translation>
    </message>
    <message>
        <source>Remove dead nodes and unused weights</source>
        <translation>不要なノードと未使用の重みを削除</translation>
    </message>
    <message>
        <source>The model has no value `%1`. For a constant, write `=%1`.</source>
        <translation>モデルに値 `%1` はありません。定数の場合は `=%1` と書いてください。</translation>
    </message>
    <message>
        <source>No input, weight or node defines `%1`.</source>
        <translation>`%1` はどの入力、重み、ノードからも得られません。</translation>
    </message>
    <message>
        <source>`%1` is in another subgraph or function, and is not visible in this scope.</source>
        <translation>`%1` は別のサブグラフまたは関数にあり、ここからは参照できません。</translation>
    </message>
    <message>
        <source>looking up an operator</source>
        <translation>演算子の検索</translation>
    </message>
    <message>
        <source>Rename %1 to %2</source>
        <translation>%1 の名前を %2 に変更</translation>
    </message>
    <message numerus="yes">
        <source>Rename %n values</source>
        <translation>
            <numerusform>%n 個の値の名前を変更</numerusform>
        </translation>
    </message>
    <message>
        <source>Cannot rename `%1`: the model has no value of that name.</source>
        <translation>`%1` の名前を変更できません: モデルにその名前の値はありません。</translation>
    </message>
    <message>
        <source>Cannot rename `%1` to both `%2` and `%3`.</source>
        <translation>`%1` の名前を `%2` と `%3` の両方に変更することはできません。</translation>
    </message>
    <message>
        <source>Store the inferred shapes</source>
        <translation>推論した形状を格納</translation>
    </message>
    <message>
        <source>`%1` is not a weight or constant.</source>
        <translation>`%1` は重みでも定数でもありません。</translation>
    </message>
    <message>
        <source>Specify either a tensor file or the elements.</source>
        <translation>テンソルファイルか要素のどちらかを指定してください。</translation>
    </message>
    <message>
        <source>`%1` was %2, and is now %3.</source>
        <translation>`%1` は %2 から %3 になりました。</translation>
    </message>
    <message>
        <source>`%1` is %2, which has no element [%3].</source>
        <translation>`%1` は %2 で、要素 [%3] がありません。</translation>
    </message>
    <message>
        <source>No input that has a default matches `%1`.</source>
        <translation>既定値を持つ入力のうち、`%1` に一致するものはありません。</translation>
    </message>
    <message>
        <source>Set %1 to %2</source>
        <translation>%1 を %2 に設定</translation>
    </message>
    <message>
        <source>Replace %1 from %2</source>
        <translation>%1 を %2 の内容で置換</translation>
    </message>
    <message>
        <source>Set an element of %1 to %2</source>
        <translation>%1 の要素を %2 に設定</translation>
    </message>
    <message>
        <source>Set %1 elements of %2</source>
        <translation>%2 の要素を %1 個設定</translation>
    </message>
    <message>
        <source>Cannot turn `%1` into a constant: it is of type %2, not a tensor.</source>
        <translation>`%1` を定数に変換できません: 型が %2 で、テンソルではありません。</translation>
    </message>
    <message>
        <source>Cannot turn `%1` into a constant: it requires %2, and the tensor is %3. The elements can be prefixed with a shape, such as %4[1,8] 0.</source>
        <translation>`%1` を定数に変換できません: %2 を受け取りますが、テンソルは %3 です。要素を入力する際は、%4[1,8] 0 のように先頭に形状を書けます。</translation>
    </message>
    <message>
        <source>An If now has a constant condition. Simplify next: ONNX Runtime can fail to load one that has weights in its branches.</source>
        <translation>If の分岐が確定しました。続けて簡略化してください。分岐内に重みがあると、ONNX Runtime が読み込めないことがあります。</translation>
    </message>
    <message>
        <source>`%1` is an input with a default already.</source>
        <translation>`%1` はすでに既定値付きの入力です。</translation>
    </message>
    <message>
        <source>Turn %1 into a constant</source>
        <translation>%1 を定数に変換</translation>
    </message>
    <message>
        <source>Turn %1 into an input</source>
        <translation>%1 を入力に変換</translation>
    </message>
    <message>
        <source>it is too large to be an image that Lapidary reads.</source>
        <translation>Lapidary で読み込める画像としては大きすぎます。</translation>
    </message>
    <message>
        <source>decoding the image</source>
        <translation>画像のデコード</translation>
    </message>
    <message>
        <source>it is not a PNG, JPEG or BMP image. Save it as one of those.</source>
        <translation>PNG、JPEG、BMP の画像ではありません。いずれかの形式で保存してください。</translation>
    </message>
    <message>
        <source>the JPEG is cut short. Copy or download it again.</source>
        <translation>JPEG が途中で切れています。コピーまたはダウンロードし直してください。</translation>
    </message>
    <message>
        <source>the image is corrupt or too large (%1). Save it again.</source>
        <translation>画像が破損しているか、大きすぎます (%1)。保存し直してください。</translation>
    </message>
    <message>
        <source>there are %1 means or deviations for %2 channels. Specify one, or one for each channel.</source>
        <translation>%2 チャンネルに対して平均または標準偏差が %1 個あります。1 つだけ、またはチャンネルごとに 1 つ指定してください。</translation>
    </message>
    <message>
        <source>a deviation must be above 0.</source>
        <translation>標準偏差は 0 より大きい必要があります。</translation>
    </message>
    <message>
        <source>None (0 to 255)</source>
        <translation>なし (0～255)</translation>
    </message>
    <message>
        <source>0 to 1</source>
        <translation>0～1</translation>
    </message>
    <message>
        <source>−1 to 1</source>
        <translation>−1～1</translation>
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
        <translation>テンソルの内容は文字列で、PNG には格納できません。.csv、.npy、.pb のいずれかを使ってください。</translation>
    </message>
    <message>
        <source>the range&apos;s minimum must be less than its maximum.</source>
        <translation>範囲は小さい数から大きい数の順に指定してください。</translation>
    </message>
    <message>
        <source>The values are not all integers from 0 to %1, so they were rescaled: %2 is black and %3 is white.</source>
        <translation>0～%1 の整数ではない値があるため、範囲を引き伸ばしました: %2 が黒、%3 が白です。</translation>
    </message>
    <message>
        <source>%1 of the values are NaN or infinite. +∞ is white, and the others are black.</source>
        <translation>%1 個の値が NaN または無限大です。+∞ は白、それ以外は黒になります。</translation>
    </message>
    <message>
        <source>The pixels show the magnitudes of the complex numbers.</source>
        <translation>ピクセルは複素数の絶対値を表します。</translation>
    </message>
    <message>
        <source>The shape %1 is not one image, so its %2 parts were laid out in a grid.</source>
        <translation>形状 %1 は 1 枚の画像ではないため、%2 個の部分を格子状に並べました。</translation>
    </message>
    <message>
        <source>the PNG is damaged (%1). Save or download it again.</source>
        <translation>PNG が破損しています (%1)。保存またはダウンロードし直してください。</translation>
    </message>
    <message>
        <source>an image of %1×%2 exceeds the limit of %3 pixels. Use another format.</source>
        <translation>%1×%2 の画像は Lapidary の上限の %3 ピクセルを超えます。別の形式を使ってください。</translation>
    </message>
    <message>
        <source>the tensor is empty, and a PNG needs at least one pixel. Use another format.</source>
        <translation>テンソルが空ですが、PNG には 1 ピクセル以上必要です。別の形式を使ってください。</translation>
    </message>
    <message>
        <source>a size of %1×%2 is too large. Choose a smaller one.</source>
        <translation>サイズ %1×%2 は大きすぎます。より小さいサイズを指定してください。</translation>
    </message>
    <message>
        <source>Cannot write to the directory of `%1`: %2. Choose another location.</source>
        <translation>`%1` と同じ場所に書き込めません: %2。別の場所を選んでください。</translation>
    </message>
    <message>
        <source>`%1` holds the weights of the replaced model. Delete it if no other model references it.</source>
        <translation>`%1` には置き換えられたモデルの重みが入っています。他のモデルが参照していなければ削除してください。</translation>
    </message>
    <message>
        <source>The weights were written to `%1`, because `%2` already exists.</source>
        <translation>`%2` が既にあるため、重みは `%1` に保存しました。</translation>
    </message>
    <message>
        <source>`%1` exists and is not a regular file. Remove it, or choose another name.</source>
        <translation>`%1` がすでに存在します。削除するか、別の名前を指定してください。</translation>
    </message>
    <message>
        <source>Its %1 is `%2`, which is not an integer.</source>
        <translation>%1 が `%2` になっており、整数ではありません。</translation>
    </message>
    <message>
        <source>`%1` is cut short: it has %2 bytes, but the tensor needs %3 from byte %4. Copy or download it again.</source>
        <translation>`%1` が途中で切れています: %2 バイトしかありませんが、テンソルにはバイト位置 %4 から %3 バイト必要です。コピーまたはダウンロードし直してください。</translation>
    </message>
    <message>
        <source>Cannot read the data of `%1`. %2</source>
        <translation>`%1` のデータを読み込めません。%2</translation>
    </message>
    <message>
        <source>Its data file `%1` is outside the model&apos;s directory, which is not allowed. Move the file to the model&apos;s directory.</source>
        <translation>データファイル `%1` はモデルのフォルダーの外にあり、モデルからの読み込みは許可されません。ファイルをモデルと同じ場所に置いてください。</translation>
    </message>
    <message>
        <source>It specifies no data file.</source>
        <translation>データファイルが指定されていません。</translation>
    </message>
    <message>
        <source>Its data file `%1` is missing. Put it in `%2`.</source>
        <translation>データファイル `%1` が見つかりません。`%2` に置いてください。</translation>
    </message>
    <message>
        <source>it is %1, not ONNX. Export or convert it to ONNX first.</source>
        <translation>ONNX ではなく、%1です。先に ONNX にエクスポートまたは変換してください。</translation>
    </message>
    <message>
        <source>it is empty. Export or download it again.</source>
        <translation>ファイルが空です。エクスポートまたはダウンロードし直してください。</translation>
    </message>
    <message>
        <source>it starts with only zeros, which indicates an incomplete download. Download it again.</source>
        <translation>未完了のダウンロードのように、先頭がすべてゼロです。ダウンロードし直してください。</translation>
    </message>
    <message>
        <source>it is a Git LFS pointer, not the file itself. Run `git lfs pull` to fetch it.</source>
        <translation>ファイル本体ではなく、Git LFS のポインターです。`git lfs pull` を実行して取得してください。</translation>
    </message>
    <message>
        <source>it is a web page or XML. Download the file itself, not the page that shows it.</source>
        <translation>Web ページまたは XML です。表示ページではなく、ファイル本体をダウンロードしてください。</translation>
    </message>
    <message>
        <source>a PyTorch checkpoint</source>
        <translation>PyTorch のチェックポイント</translation>
    </message>
    <message>
        <source>it is a ZIP archive. Unpack it first.</source>
        <translation>ZIP アーカイブです。先に展開してください。</translation>
    </message>
    <message>
        <source>it is a gzip or tar archive. Unpack it first.</source>
        <translation>gzip または tar のアーカイブです。先に展開してください。</translation>
    </message>
    <message>
        <source>a Python pickle, such as a PyTorch checkpoint</source>
        <translation>Python の pickle (PyTorch のチェックポイントなど)</translation>
    </message>
    <message>
        <source>a safetensors file</source>
        <translation>safetensors ファイル</translation>
    </message>
    <message>
        <source>a GGUF model</source>
        <translation>GGUF モデル</translation>
    </message>
    <message>
        <source>a TensorFlow Lite model</source>
        <translation>TensorFlow Lite モデル</translation>
    </message>
    <message>
        <source>an HDF5 file, such as a Keras model</source>
        <translation>HDF5 ファイル (Keras モデルなど)</translation>
    </message>
    <message>
        <source>it is in ONNX Runtime&apos;s own .ort format. Open the .onnx file that it was made from.</source>
        <translation>ONNX Runtime 独自の .ort 形式です。変換元の .onnx ファイルを開いてください。</translation>
    </message>
    <message>
        <source>The %1 bytes are not a serialized ONNX model. Pass a ModelProto, or the path of a model.</source>
        <translation>この %1 バイトはシリアライズされた ONNX モデルではありません。ModelProto かモデルのパスを渡してください。</translation>
    </message>
    <message>
        <source>it is text, but its extension indicates binary. Rename it to end in .txtpb (protobuf text), .json or .onnxtxt (ONNX syntax).</source>
        <translation>内容はテキストですが、名前はバイナリ形式を示しています。拡張子を .txtpb (protobuf テキスト)、.json、.onnxtxt (ONNX 構文) のいずれかに変更してください。</translation>
    </message>
    <message>
        <source>it is nested more than %1 levels deep, at byte %2. Flatten its subgraphs.</source>
        <translation>バイト位置 %2 で入れ子が %1 階層を超えています。サブグラフを平坦化してください。</translation>
    </message>
    <message>
        <source>it is not an ONNX model. Check that this is the file you meant.</source>
        <translation>ONNX モデルではありません。目的のファイルかどうか確認してください。</translation>
    </message>
    <message>
        <source>it is cut short, after %1 bytes. Copy or download it again.</source>
        <translation>%1 バイトで途切れています。コピーまたはダウンロードし直してください。</translation>
    </message>
    <message>
        <source>it is damaged at byte %1. Export or download it again.</source>
        <translation>バイト位置 %1 で破損しています。エクスポートまたはダウンロードし直してください。</translation>
    </message>
    <message>
        <source>it contains no graph, so it is not an ONNX model. Check that this is the file you meant.</source>
        <translation>グラフがないため、ONNX モデルではありません。目的のファイルかどうか確認してください。</translation>
    </message>
    <message>
        <source>Cannot open `%1`: %2</source>
        <translation>`%1` を開けません: %2</translation>
    </message>
    <message>
        <source>reading ONNX syntax</source>
        <translation>ONNX 構文の読み込み</translation>
    </message>
    <message>
        <source>it is nested more than %1 levels deep. Flatten its subgraphs.</source>
        <translation>入れ子が %1 階層を超えています。サブグラフを平坦化してください。</translation>
    </message>
    <message>
        <source>field %1, from a newer ONNX</source>
        <translation>新しい ONNX のフィールド %1</translation>
    </message>
    <message>
        <source>the sign and payload of a NaN in the attribute `%1`</source>
        <translation>属性 `%1` の NaN の符号とペイロード</translation>
    </message>
    <message>
        <source>text that is not UTF-8</source>
        <translation>UTF-8 でないテキスト</translation>
    </message>
    <message>
        <source>%1 would lose %2, at `%3`. Save in the binary format, which is lossless.</source>
        <translation>%1 では、`%3` にある次の情報が失われます: %2。すべてを保持できるバイナリ形式で保存してください。</translation>
    </message>
    <message>
        <source>JSON</source>
        <translation>JSON</translation>
    </message>
    <message>
        <source>Protobuf text</source>
        <translation>Protobuf テキスト</translation>
    </message>
    <message>
        <source>the top level</source>
        <translation>最上位</translation>
    </message>
    <message>
        <source>line %1, column %2: %3</source>
        <translation>%1 行 %2 列: %3</translation>
    </message>
    <message>
        <source>The elements of a tensor are damaged.</source>
        <translation>テンソルの要素が破損しています。</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>ほか %1 件</translation>
    </message>
    <message>
        <source>1 node</source>
        <translation>1 ノード</translation>
    </message>
    <message>
        <source>%1 nodes</source>
        <translation>%1 ノード</translation>
    </message>
    <message>
        <source>%1 · %2 params</source>
        <translation>%1 · %2 パラメーター</translation>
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
        <translation>外側</translation>
    </message>
    <message>
        <source>undefined</source>
        <translation>未定義</translation>
    </message>
    <message>
        <source>block %1</source>
        <translation>ブロック %1</translation>
    </message>
    <message>
        <source>shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>from shapes</source>
        <translation>形状から</translation>
    </message>
    <message>
        <source>from %1</source>
        <translation>%1 から</translation>
    </message>
    <message>
        <source>%1 … %2</source>
        <translation>%1 … %2</translation>
    </message>
    <message>
        <source>Lapidary does not know how its versions differ</source>
        <translation>Lapidary はこの演算子のバージョン間の違いを把握していません</translation>
    </message>
    <message>
        <source>its definition uses %1, and there %2</source>
        <translation>定義で %1 を使っており、そこでは %2</translation>
    </message>
    <message>
        <source>Lapidary supports opsets up to %1</source>
        <translation>Lapidary の対応は opset %1 までです</translation>
    </message>
    <message>
        <source>Cannot change the opset of a model with training graphs. Export it at opset %1.</source>
        <translation>学習グラフを含むモデルの opset は変更できません。opset %1 でエクスポートしてください。</translation>
    </message>
    <message>
        <source>Cannot convert to opset %1.</source>
        <translation>opset %1 には変更できません。</translation>
    </message>
    <message>
        <source>Cannot convert to version %1 of `%2`.</source>
        <translation>`%2` のバージョン %1 には変更できません。</translation>
    </message>
    <message>
        <source>Unsupported nodes: %1.</source>
        <translation>妨げとなるノード: %1。</translation>
    </message>
    <message>
        <source>  %1: %2.</source>
        <translation>  %1: %2。</translation>
    </message>
    <message>
        <source>Replace them, or export the model at that version. Simplifying first removes those that compute only constants, and makes computed operands constant.</source>
        <translation>これらを置き換えるか、そのバージョンでモデルをエクスポートしてください。先に簡略化すると、定数だけを計算するノードが除かれ、計算で求めるオペランドが定数になります。</translation>
    </message>
    <message>
        <source>`%1` is a sparse weight</source>
        <translation>`%1` はスパースな重みです</translation>
    </message>
    <message>
        <source>`%1` is of type %2</source>
        <translation>`%1` の型は %2 です</translation>
    </message>
    <message>
        <source>`%1` is a weight of a subgraph</source>
        <translation>`%1` はサブグラフの重みです</translation>
    </message>
    <message>
        <source>the model has training graphs</source>
        <translation>モデルに学習グラフがあります</translation>
    </message>
    <message>
        <source>the model has a multi-device configuration</source>
        <translation>モデルが複数のデバイスに分散されています</translation>
    </message>
    <message>
        <source>  %1, which was introduced in IR version %2.</source>
        <translation>  %1 (IR バージョン %2 で導入)。</translation>
    </message>
    <message>
        <source>Cannot convert to IR version %1:
%2
Choose IR version %3 or later.</source>
        <translation>IR バージョン %1 には変更できません:
%2
IR バージョン %3 以降を選んでください。</translation>
    </message>
    <message>
        <source>its `%1` would lose precision as an attribute</source>
        <translation>`%1` を属性にすると桁が失われます</translation>
    </message>
    <message>
        <source>opset %1 does not support its %2 `%3`</source>
        <translation>opset %1 には %2 `%3` がありません</translation>
    </message>
    <message>
        <source>the shape of `%1` is unknown</source>
        <translation>`%1` の形状が不明です</translation>
    </message>
    <message>
        <source>per-channel scales were introduced in opset 13</source>
        <translation>チャンネルごとのスケールは opset 13 で導入されました</translation>
    </message>
    <message>
        <source>its mode `half_pixel` was introduced in opset 16</source>
        <translation>モード `half_pixel` は opset 16 で導入されました</translation>
    </message>
    <message>
        <source>its output `%1` has different semantics</source>
        <translation>出力 `%1` の意味が変わりました</translation>
    </message>
    <message>
        <source>the operator has different semantics in opset %1</source>
        <translation>opset %1 では演算子の意味が異なります</translation>
    </message>
    <message>
        <source>opset %1 samples only images of two dimensions</source>
        <translation>opset %1 でサンプリングできるのは 2 次元の画像だけです</translation>
    </message>
    <message>
        <source>it is in training mode</source>
        <translation>学習モードになっています</translation>
    </message>
    <message>
        <source>opset %1 does not broadcast its inputs</source>
        <translation>opset %1 では入力がブロードキャストされません</translation>
    </message>
    <message>
        <source>`%1` does not match its axes</source>
        <translation>`%1` が軸と適合しません</translation>
    </message>
    <message>
        <source>opset %1 resizes only by scales, and its sizes are not known integer multiples</source>
        <translation>opset %1 ではスケールでしかリサイズできず、サイズが既知の倍数ではありません</translation>
    </message>
    <message>
        <source>its input has no axis %1</source>
        <translation>入力に軸 %1 がありません</translation>
    </message>
    <message>
        <source>opset %1 does not support negative indices on a dynamic dimension</source>
        <translation>opset %1 ではサイズ未確定の軸の末尾からインデックスを数えられません</translation>
    </message>
    <message>
        <source>opset %1 would divide its last window by another count</source>
        <translation>opset %1 では最後のウィンドウの除数が変わります</translation>
    </message>
    <message>
        <source>opset %1 would produce one more window</source>
        <translation>opset %1 ではウィンドウが 1 つ増えます</translation>
    </message>
    <message>
        <source>its coordinate transformation and rounding mode were introduced in opset 11</source>
        <translation>このサンプルの配置と丸めの方式は opset 11 で導入されました</translation>
    </message>
    <message>
        <source>opset %1 supports only upsampling</source>
        <translation>opset %1 では拡大しかできません</translation>
    </message>
    <message>
        <source>steps were introduced in opset 10</source>
        <translation>steps は opset 10 で導入されました</translation>
    </message>
    <message>
        <source>its `%1` comes from the function&apos;s caller</source>
        <translation>`%1` が関数の呼び出し元から渡されます</translation>
    </message>
    <message>
        <source>it is missing an input</source>
        <translation>入力が不足しています</translation>
    </message>
    <message>
        <source>`%1` would have to be a constant</source>
        <translation>`%1` が定数である必要があります</translation>
    </message>
    <message>
        <source>the rank of `%1` is unknown</source>
        <translation>`%1` のランクが不明です</translation>
    </message>
    <message>
        <source>it has no output</source>
        <translation>出力がありません</translation>
    </message>
    <message>
        <source>the element type of `%1` is unknown</source>
        <translation>`%1` の要素型が不明です</translation>
    </message>
    <message>
        <source>reading ONNX&apos;s operators</source>
        <translation>ONNX 演算子の読み込み</translation>
    </message>
    <message>
        <source>expanding operators</source>
        <translation>演算子の展開</translation>
    </message>
    <message>
        <source>Step %1 of %2, “%3”, cannot be applied. %4</source>
        <translation>ステップ %1/%2「%3」を適用できません。%4</translation>
    </message>
    <message>
        <source>it is not JSON: %1, on line %2.</source>
        <translation>JSON ではありません: %1 (%2 行目)。</translation>
    </message>
    <message>
        <source>it is not a recipe, which requires a `%1` version and a list of `steps`.</source>
        <translation>レシピではありません。レシピには `%1` バージョンと `steps` のリストが必要です。</translation>
    </message>
    <message>
        <source>its format is version %1, and this Lapidary supports up to %2. Use a newer one.</source>
        <translation>形式のバージョンは %1 ですが、この Lapidary が読めるのは %2 までです。新しい Lapidary を使ってください。</translation>
    </message>
    <message>
        <source>it is larger than %1, so it is not a recipe.</source>
        <translation>%1 を超えているため、レシピではありません。</translation>
    </message>
    <message>
        <source>Cannot read the recipe `%1`: %2</source>
        <translation>レシピ `%1` を読み込めません: %2</translation>
    </message>
    <message>
        <source>step %1 is not valid. %2</source>
        <translation>ステップ %1 が無効です。%2</translation>
    </message>
    <message>
        <source>Apply the recipe %1</source>
        <translation>レシピ %1 を適用</translation>
    </message>
    <message>
        <source>`%1` is not an integer.</source>
        <translation>`%1` は整数ではありません。</translation>
    </message>
    <message>
        <source>Write %1, not `%2`.</source>
        <translation>`%2` ではなく %1 と記述してください。</translation>
    </message>
    <message>
        <source>`%1` must be one of %2, not `%3`.</source>
        <translation>`%1` は %2 のいずれかでなければなりません。`%3` は使えません。</translation>
    </message>
    <message>
        <source>It has no `edit` that says what it does.</source>
        <translation>処理内容を示す `edit` がありません。</translation>
    </message>
    <message>
        <source>`%1` is not an edit of this version of Lapidary.</source>
        <translation>`%1` はこのバージョンの Lapidary にはない編集です。</translation>
    </message>
    <message>
        <source>elements that are NaN in only one: %1</source>
        <translation>片方だけが NaN の要素: %1</translation>
    </message>
    <message>
        <source>all NaN</source>
        <translation>すべて NaN</translation>
    </message>
    <message>
        <source>%1 versus %2</source>
        <translation>%1 に対して %2</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>the strings differ</source>
        <translation>文字列が異なります</translation>
    </message>
    <message>
        <source>index %1 of axis %2 differs by %3%</source>
        <translation>軸 %2 のインデックス %1 が %3% 異なります</translation>
    </message>
    <message>
        <source>%1 of %2 elements differ, by up to %3</source>
        <translation>%2 要素のうち %1 要素が最大 %3 異なります</translation>
    </message>
    <message>
        <source>equal</source>
        <translation>一致</translation>
    </message>
    <message>
        <source>different</source>
        <translation>不一致</translation>
    </message>
    <message>
        <source>inconclusive</source>
        <translation>判定不能</translation>
    </message>
    <message>
        <source>%1 contains %2, but `%3` requires %4. Provide a matching value, or override its shape.</source>
        <translation>%1 の内容は %2 ですが、`%3` は %4 を受け取ります。適合する値を指定するか、形状を上書きしてください。</translation>
    </message>
    <message>
        <source>The text</source>
        <translation>テキスト</translation>
    </message>
    <message>
        <source>`%1` has no file for the input `%2`, so random data is used.</source>
        <translation>`%1` には入力 `%2` のファイルがないため、乱数を使います。</translation>
    </message>
    <message>
        <source>`%1` contains no %2_0.pb, and no file named after `%3`.</source>
        <translation>`%1` には %2_0.pb も、`%3` と同名のファイルもありません。</translation>
    </message>
    <message>
        <source>`%1` was not computed, as its part of the model does not run on these inputs.</source>
        <translation>この入力ではモデルのその部分が実行されないため、`%1` は計算されませんでした。</translation>
    </message>
    <message>
        <source>`%1` was computed %2 times, and is returned as a sequence of all results.</source>
        <translation>`%1` は %2 回計算されたため、すべてをシーケンスとして示します。</translation>
    </message>
    <message>
        <source>`%1` was computed as %2, but %3 was expected.</source>
        <translation>`%1` は %3 ではなく %2 になりました。</translation>
    </message>
    <message>
        <source>Only the part up to `%1` ran. %2</source>
        <translation>`%1` までの部分だけを実行しました。%2</translation>
    </message>
    <message>
        <source>No value contains a NaN.</source>
        <translation>NaN を含む値はありません。</translation>
    </message>
    <message>
        <source>The first NaN is in `%1`, produced by %2 inside %3.</source>
        <translation>最初の NaN は `%1` にあり、%3 の中の %2 が生成しています。</translation>
    </message>
    <message>
        <source>The input `%1` already contains a NaN.</source>
        <translation>入力 `%1` にすでに NaN が含まれています。</translation>
    </message>
    <message>
        <source>The first NaN is in `%1`, produced by %2.</source>
        <translation>最初の NaN は、%2 が生成した `%1` にあります。</translation>
    </message>
    <message>
        <source>ONNX Runtime fails at %1: %2</source>
        <translation>ONNX Runtime が %1 で失敗しました: %2</translation>
    </message>
    <message>
        <source>loading ONNX Runtime</source>
        <translation>ONNX Runtime の読み込み</translation>
    </message>
    <message>
        <source>Cannot load ONNX Runtime: %1. Choose a libonnxruntime.so that is built for this machine.</source>
        <translation>ONNX Runtime を読み込めません: %1。このマシン用にビルドされた libonnxruntime.so を選んでください。</translation>
    </message>
    <message>
        <source>`%1` is ONNX Runtime %2, which is too old. Choose 1.%3 or newer.</source>
        <translation>`%1` は ONNX Runtime %2 で、古すぎます。1.%3 以降を選んでください。</translation>
    </message>
    <message>
        <source>this build of ONNX Runtime provides only %1</source>
        <translation>このビルドの ONNX Runtime で使えるのは %1 だけです</translation>
    </message>
    <message>
        <source>it has only device 0</source>
        <translation>デバイス 0 しかありません</translation>
    </message>
    <message>
        <source>The model is newer than ONNX Runtime %1. Downgrade its opset or IR version, or choose a newer runtime. The runtime reports: %2</source>
        <translation>モデルが ONNX Runtime %1 には新しすぎます。opset か IR バージョンを下げるか、新しいランタイムを選んでください。ランタイムのメッセージ: %2</translation>
    </message>
    <message>
        <source>Cannot use the provider `%1` on device %2: %3.</source>
        <translation>デバイス %2 でプロバイダー `%1` を使用できません: %3。</translation>
    </message>
    <message>
        <source>%1 Choose another provider or another build of the runtime, or allow the fallback.</source>
        <translation>%1別のプロバイダーか別ビルドのランタイムを選ぶか、フォールバックを許可してください。</translation>
    </message>
    <message>
        <source>%1 The model ran on the CPU instead.</source>
        <translation>%1代わりに CPU でモデルを実行しました。</translation>
    </message>
    <message>
        <source>Cannot set `%1` to `%2`: specify a symbol of the inputs and an integer size.</source>
        <translation>`%1` を `%2` に設定できません: 入力のシンボル名と整数を指定してください。</translation>
    </message>
    <message>
        <source>The sample directory `%1` does not exist.</source>
        <translation>サンプルディレクトリ `%1` は存在しません。</translation>
    </message>
    <message>
        <source>The sample directory `%1` has no tensor, image or .npz file, and no subdirectory.</source>
        <translation>サンプルディレクトリ `%1` には、テンソル、画像、.npz ファイル、サブディレクトリのいずれもありません。</translation>
    </message>
    <message>
        <source>`%1` contains one tensor, but the model has %2 inputs without a value. Use one .npz file or one subdirectory for each sample.</source>
        <translation>`%1` のテンソルは 1 つですが、値のない入力がモデルに %2 個あります。サンプルごとに .npz ファイルかサブディレクトリを 1 つ使ってください。</translation>
    </message>
    <message>
        <source>The sample `%1` has no value for the input `%2`. Add one under that name.</source>
        <translation>サンプル `%1` に入力 `%2` の値がありません。その名前で追加してください。</translation>
    </message>
    <message>
        <source>Only the second model has the output `%1`, so it is not compared.</source>
        <translation>出力 `%1` は 2 つ目のモデルにしかないため、比較しません。</translation>
    </message>
    <message>
        <source>They differ on the sample `%1`.</source>
        <translation>サンプル `%1` で異なります。</translation>
    </message>
    <message>
        <source>They differ with the boolean inputs negated.</source>
        <translation>ブール入力を反転すると結果が異なります。</translation>
    </message>
    <message>
        <source>The first value that differs could not be found. %1</source>
        <translation>最初に差が生じる値を特定できませんでした。%1</translation>
    </message>
    <message>
        <source>The first value that differs is `%1` (%2), from %3.</source>
        <translation>最初に差が生じる値は、%3 が生成する `%1` (%2) です。</translation>
    </message>
    <message>
        <source>The outputs differ.</source>
        <translation>出力が一致しません。</translation>
    </message>
    <message>
        <source>Output `%1` was not compared: it is %2.</source>
        <translation>出力 `%1` は比較されませんでした: %2。</translation>
    </message>
    <message>
        <source>Each of the %1 samples produces the same outputs as it does alone in the first model.</source>
        <translation>%1 個のサンプルはいずれも、1 つ目のモデルで単独実行した場合と同じ結果です。</translation>
    </message>
    <message>
        <source>The outputs are equal, within the tolerance for 16-bit floats.</source>
        <translation>出力は 16 ビット浮動小数点数の許容誤差内で一致します。</translation>
    </message>
    <message>
        <source>The outputs are equal, within the tolerance.</source>
        <translation>出力は許容誤差の範囲内で一致します。</translation>
    </message>
    <message>
        <source>The samples produce nearly the same outputs.</source>
        <translation>サンプルの出力がほぼ同じです。</translation>
    </message>
    <message>
        <source>Verification is inconclusive. %1 Provide other inputs.</source>
        <translation>検証の結論が出ません。%1 別の入力を指定してください。</translation>
    </message>
    <message>
        <source>With the boolean inputs negated, nothing was compared. %1</source>
        <translation>ブール入力を反転した場合は比較できませんでした。%1</translation>
    </message>
    <message>
        <source>missing from the second model</source>
        <translation>2 つ目のモデルにありません</translation>
    </message>
    <message>
        <source>The reference model does not run. %1</source>
        <translation>比較対象のモデルを実行できません。%1</translation>
    </message>
    <message>
        <source>The error is %1 times the default tolerance. It was accepted because rounding the weights alone changes this model&apos;s outputs as much.</source>
        <translation>誤差は既定の許容誤差の %1 倍です。重みを丸めるだけでこのモデルの出力が同程度変化するため、受け入れました。</translation>
    </message>
    <message>
        <source>`%1` has no file for the output `%2`, so it is not compared.</source>
        <translation>`%1` に出力 `%2` のファイルがないため、比較しません。</translation>
    </message>
    <message>
        <source>determined by its attributes</source>
        <translation>属性により固定</translation>
    </message>
    <message>
        <source>determined by the weight `%1`</source>
        <translation>重み `%1` により固定</translation>
    </message>
    <message>
        <source>determined by the constant `%1`</source>
        <translation>定数 `%1` により固定</translation>
    </message>
    <message>
        <source>to match `%1`</source>
        <translation>`%1` と一致させるため</translation>
    </message>
    <message>
        <source>%1 would read %2 entries of a table whose length is %3, %4. A learned table cannot grow.</source>
        <translation>%1 は長さ %3（%4）のテーブルから %2 個の要素を読むことになります。学習済みテーブルは拡張できません。</translation>
    </message>
    <message>
        <source>%1 requires %2 elements, %3, but would receive %4 from `%5`.</source>
        <translation>%1 が受け取る要素数は %2 (%3) ですが、`%5` からは %4 が渡されます。</translation>
    </message>
    <message>
        <source>%1 requires a size of at least %2, %3, but would receive %4 from `%5`.</source>
        <translation>%1 には %2 以上のサイズが必要 (%3) ですが、`%5` からは %4 が渡されます。</translation>
    </message>
    <message>
        <source>%1 requires a size of %2, %3, but would receive %4 from `%5`.</source>
        <translation>%1 が受け取るサイズは %2 (%3) ですが、`%5` からは %4 が渡されます。</translation>
    </message>
    <message>
        <source>Shapes are not inferred: with its calls and loops expanded, the model has more than %1 nodes.</source>
        <translation>形状は推論されません: 呼び出しとループを展開すると、モデルのノード数が %1 を超えます。</translation>
    </message>
    <message>
        <source>%1 has attributes or inputs that crash ONNX&apos;s shape inference. Check them against the operator&apos;s documentation.</source>
        <translation>%1 の属性または入力が原因で、ONNX の形状推論がクラッシュします。演算子のドキュメントと照らして確認してください。</translation>
    </message>
    <message>
        <source>inferring shapes</source>
        <translation>形状の推論</translation>
    </message>
    <message>
        <source>Keep %1 at %2.</source>
        <translation>%1 は %2 のままにしてください。</translation>
    </message>
    <message>
        <source>The nearest valid sizes for %1 are %2 and %3.</source>
        <translation>%1 に使える最も近いサイズは %2 と %3 です。</translation>
    </message>
    <message>
        <source>The largest valid size for %1 is %2.</source>
        <translation>%1 の有効な最大サイズは %2 です。</translation>
    </message>
    <message>
        <source>The nearest valid size for %1 is %2; it was %3.</source>
        <translation>%1 に使える最も近いサイズは %2 です (元は %3)。</translation>
    </message>
    <message>
        <source>The nearest valid size for %1 is %2.</source>
        <translation>%1 に使える最も近いサイズは %2 です。</translation>
    </message>
    <message>
        <source>%1 would select one branch for all samples, because %2 reduces over the batch. Keep the batch size.</source>
        <translation>%2 がバッチ全体を集約するため、%1 はすべてのサンプルで同じ分岐を選ぶことになります。バッチサイズは変更しないでください。</translation>
    </message>
    <message>
        <source>No size above %2 is valid for %1.</source>
        <translation>%1 には %2 を超えるサイズは使えません。</translation>
    </message>
    <message>
        <source>axis %1 of `%2`</source>
        <translation>`%2` の軸 %1</translation>
    </message>
    <message>
        <source>at the original size, its outputs are different from the original model&apos;s.</source>
        <translation>元のサイズで、以前と同じ結果になりません。</translation>
    </message>
    <message>
        <source>the change could not be verified by execution. %1</source>
        <translation>変更を実行で実証できませんでした。%1</translation>
    </message>
    <message>
        <source>These shapes suit only the `%1` of %2. Its `%3` fails if it is taken: %4</source>
        <translation>これらの形状に適合するのは %2 の `%1` だけです。`%3` は実行されると失敗します: %4</translation>
    </message>
    <message>
        <source>it would not run. %1</source>
        <translation>実行できなくなります。%1</translation>
    </message>
    <message>
        <source>The model is also simplified, because ONNX Runtime cannot load the nested If nodes whose conditions these shapes make constant.</source>
        <translation>これらの形状で条件が定数になる入れ子の If ノードを ONNX Runtime が読み込めないため、モデルの簡約も行いました。</translation>
    </message>
    <message>
        <source>Verified by execution: with its constants computed for the original size it equals the original model, and it runs at a new size.</source>
        <translation>実行により検証済み: 定数を元のサイズで計算すると元のモデルと一致し、新しいサイズでも動作します。</translation>
    </message>
    <message>
        <source>in a batch, a sample would produce different outputs than it does alone.</source>
        <translation>バッチ内のサンプルの結果が、単独の場合と同じになりません。</translation>
    </message>
    <message>
        <source>Verified by execution on a batch of equal samples. Dynamic quantization shares its scales across a batch, so different samples affect each other&apos;s rounding.</source>
        <translation>同一サンプルのバッチで実行して検証しました。動的量子化はバッチ内でスケールを共有するため、異なるサンプルは互いの丸めに影響します。</translation>
    </message>
    <message>
        <source>Verified by execution: each sample of a batch produces the original model&apos;s outputs for that sample alone.</source>
        <translation>実行で実証済み: バッチの各サンプルは、元のモデルで単独実行した場合と同じ結果になります。</translation>
    </message>
    <message>
        <source>propagating input shapes</source>
        <translation>グラフの再調整</translation>
    </message>
    <message>
        <source>%1, which can only be kept</source>
        <translation>%1（維持のみ可能）</translation>
    </message>
    <message>
        <source>these constants may or may not depend on the size:
  %1
For each node, choose whether it follows the new size (--follow NODE) or is kept (--keep NODE). NODE may contain *.</source>
        <translation>次の定数はサイズに依存するかどうか判別できません:
  %1
各ノードについて、新しいサイズに追従させる（--follow NODE）か維持する（--keep NODE）かを選んでください。NODE には * を使えます。</translation>
    </message>
    <message>
        <source>Choose shapes that are compatible there, or extract the model up to that node.</source>
        <translation>その箇所で整合する形状を選ぶか、そのノードの手前でモデルを切り出してください。</translation>
    </message>
    <message>
        <source>Upstream, %1</source>
        <translation>上流で、%1</translation>
    </message>
    <message>
        <source>The local functions are inlined, so that each call can be updated separately.</source>
        <translation>各呼び出しを個別に更新できるよう、ローカル関数をインライン展開しました。</translation>
    </message>
    <message>
        <source>It was not run at the new size, because the inputs take a branch that does not accept it.</source>
        <translation>入力が新しいサイズを受け付けない分岐を通るため、新しいサイズでは実行していません。</translation>
    </message>
    <message>
        <source>Provide sample inputs that it runs on, or apply the change unverified.</source>
        <translation>実行できるサンプル入力を指定するか、実証せずに変更を適用してください。</translation>
    </message>
    <message>
        <source>Keep the old size, or export the model again with that axis dynamic.</source>
        <translation>元のサイズのままにするか、その軸を動的にしてモデルをエクスポートし直してください。</translation>
    </message>
    <message>
        <source>It runs with the new rank; there is no reference to compare with.</source>
        <translation>新しいランクで実行できます。比較対象はありません。</translation>
    </message>
    <message>
        <source>A dimension is missing. Write an integer, a name such as N, or ? for a dynamic dimension.</source>
        <translation>サイズが抜けています。整数、N などの名前、または任意のサイズを表す ? を入力してください。</translation>
    </message>
    <message>
        <source>`%1` is not a valid dimension. Write an integer, a name such as N, or ? for a dynamic dimension.</source>
        <translation>`%1` はサイズではありません。整数、N などの名前、または任意のサイズを表す ? を入力してください。</translation>
    </message>
    <message>
        <source>The shape is empty. Write dimensions such as 1,3,H,W, or () for a scalar.</source>
        <translation>形状が空です。1,3,H,W のようなサイズか、スカラーなら () を入力してください。</translation>
    </message>
    <message>
        <source>The shape is longer than %1 characters.</source>
        <translation>形状が %1 文字を超えています。</translation>
    </message>
    <message>
        <source>The shape has %1 axes; the maximum is %2.</source>
        <translation>形状に軸が %1 個ありますが、上限は %2 個です。</translation>
    </message>
    <message>
        <source>`_` keeps an axis unchanged, but there is no axis %1.</source>
        <translation>`_` は軸をそのまま保持しますが、保持する軸 %1 がありません。</translation>
    </message>
    <message>
        <source>scalar</source>
        <translation>スカラー</translation>
    </message>
    <message>
        <source>The shape %1 does not end in %2 with 1 to 4 channels. Choose another layout or other dimensions.</source>
        <translation>形状 %1 の末尾が、1～4 チャンネルの %2 ではありません。別のレイアウトか次元を指定してください。</translation>
    </message>
    <message>
        <source>%1 (%2%)</source>
        <translation>%1 (%2%)</translation>
    </message>
    <message>
        <source>Elements</source>
        <translation>要素数</translation>
    </message>
    <message>
        <source>Minimum</source>
        <translation>最小</translation>
    </message>
    <message>
        <source>Maximum</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Deviation</source>
        <translation>標準偏差</translation>
    </message>
    <message>
        <source>Zeros</source>
        <translation>ゼロ</translation>
    </message>
    <message>
        <source>NaN</source>
        <translation>NaN</translation>
    </message>
    <message>
        <source>Infinities</source>
        <translation>無限大</translation>
    </message>
    <message>
        <source>The strings were split at each %1. To keep it in them, choose another delimiter.</source>
        <translation>文字列を%1ごとに分割しました。分割しない場合は別の区切り文字を選んでください。</translation>
    </message>
    <message>
        <source>semicolon</source>
        <translation>セミコロン</translation>
    </message>
    <message>
        <source>tab</source>
        <translation>タブ</translation>
    </message>
    <message>
        <source>Column 1 is the index column of a data frame, and was skipped. To read it, choose the columns.</source>
        <translation>列 1 はデータフレームのインデックス列のため、読み飛ばしました。読み込むには列を指定してください。</translation>
    </message>
    <message>
        <source>Column 1 counts the rows, as an index column does, and was read as values. If it is an index, choose the columns after it.</source>
        <translation>列 1 はインデックス列のように行を数えていますが、値として読み込みました。インデックスであれば、その後の列を指定してください。</translation>
    </message>
    <message>
        <source>Row %1 counts from 0, as a header from pandas does, and was read as values. If it is a header, choose the rows after it.</source>
        <translation>%1 行目は pandas のヘッダーのような 0 からの連番ですが、値として読み込みました。ヘッダーであれば、その次の行以降を選んでください。</translation>
    </message>
    <message>
        <source>Row %1 has only empty cells, and was skipped. If they are missing values, write `nan`.</source>
        <translation>行 %1 は空のセルだけのため、読み飛ばしました。欠損値であれば `nan` と書いてください。</translation>
    </message>
    <message>
        <source>Row %1 (`%2`) is a title or header, and was skipped.</source>
        <translation>%1 行目 (`%2`) はタイトルまたはヘッダーのため、スキップしました。</translation>
    </message>
    <message>
        <source>Rows %1 to %2 are a title or header, and were skipped.</source>
        <translation>%1～%2 行目はタイトルまたはヘッダーのため、スキップしました。</translation>
    </message>
    <message>
        <source> If rows are meant to differ in length, specify the dimensions.</source>
        <translation> 意図して行の長さを変えている場合は、次元を指定してください。</translation>
    </message>
    <message>
        <source>it contains no values.</source>
        <translation>値が含まれていません。</translation>
    </message>
    <message>
        <source>the selected rows and columns contain no values. Both are numbered from 1.</source>
        <translation>選択した行と列に値がありません。どちらも 1 から数えます。</translation>
    </message>
    <message>
        <source>the text is not valid UTF-8. Save the file as UTF-8 CSV.</source>
        <translation>テキストが正しい UTF-8 ではありません。UTF-8 の CSV として保存してください。</translation>
    </message>
    <message>
        <source>row %1, column %2</source>
        <translation>%1 行 %2 列</translation>
    </message>
    <message>
        <source>%1 is empty. Fill it in, with `nan` if the value is missing.</source>
        <translation>%1が空です。値を入力してください。欠損値なら `nan` とします。</translation>
    </message>
    <message>
        <source>%1: `%2` is not a number. Correct it, or choose the rows and columns to read.</source>
        <translation>%1: `%2` は数値ではありません。修正するか、読み込む行と列を選んでください。</translation>
    </message>
    <message>
        <source>%1: the comma in `%2` may mark decimals or thousands. Choose the decimal mark.</source>
        <translation>%1: `%2` のカンマが小数点か桁区切りか判別できません。小数点記号を選んでください。</translation>
    </message>
    <message>
        <source>%1: `%2` does not have the decimal mark of the other numbers. Use one mark throughout.</source>
        <translation>%1: `%2` の小数点記号が他の数値と異なります。記号を統一してください。</translation>
    </message>
    <message>
        <source>The table ends at row %1.</source>
        <translation>表は %1 行目で終わっています。</translation>
    </message>
    <message>
        <source>The table ends at column %1.</source>
        <translation>表は %1 列目で終わっています。</translation>
    </message>
    <message>
        <source>it is not text, or is UTF-16 without a byte-order mark. Save it as UTF-8 CSV.</source>
        <translation>テキストではないか、BOM なしの UTF-16 です。UTF-8 の CSV として保存してください。</translation>
    </message>
    <message>
        <source>1 item</source>
        <translation>1 項目</translation>
    </message>
    <message>
        <source>%1 items</source>
        <translation>%1 項目</translation>
    </message>
    <message>
        <source>a sequence of %1</source>
        <translation>%1のシーケンス</translation>
    </message>
    <message>
        <source>a map of %1</source>
        <translation>%1のマップ</translation>
    </message>
    <message>
        <source>an empty optional</source>
        <translation>空のオプショナル</translation>
    </message>
    <message>
        <source>an optional</source>
        <translation>オプショナル</translation>
    </message>
    <message>
        <source>The value `%1` does not fit %2, which represents integers from %3 to %4. Choose another element type.</source>
        <translation>値 `%1` は %2 (%3～%4 の整数) に収まりません。別の要素型を選んでください。</translation>
    </message>
    <message>
        <source>The value `%1` does not fit %2. Choose a wider element type.</source>
        <translation>値 `%1` は %2 に収まりません。より範囲の広い要素型を選んでください。</translation>
    </message>
    <message>
        <source>The tensor `%1` has %2 elements, fewer than are needed.</source>
        <translation>テンソル `%1` の要素は %2 個で、必要な数に足りません。</translation>
    </message>
    <message>
        <source>`%1` is not a number.</source>
        <translation>`%1` は数値ではありません。</translation>
    </message>
    <message>
        <source>There are %1 values, but the dimensions require %2.</source>
        <translation>値は %1 個ですが、この次元には %2 個必要です。</translation>
    </message>
    <message>
        <source>The tensor `%1` has element type %2, which is not numeric.</source>
        <translation>テンソル `%1` の内容は %2 で、数値ではありません。</translation>
    </message>
    <message>
        <source>The indices of the sparse tensor `%1` do not match its values and dimensions.</source>
        <translation>スパーステンソル `%1` のインデックスが、値および次元と一致しません。</translation>
    </message>
    <message>
        <source>The sparse tensor `%1` has the index %2, outside its dimensions.</source>
        <translation>スパーステンソル `%1` のインデックス %2 が次元の範囲外です。</translation>
    </message>
    <message>
        <source>The sparse tensor `%1` has too many strings to convert to a dense tensor.</source>
        <translation>スパーステンソル `%1` は、埋める文字列が多すぎます。</translation>
    </message>
    <message>
        <source>it is not a NumPy array, or its header is damaged. Save it again with numpy.save().</source>
        <translation>NumPy 配列ではないか、ヘッダーが破損しています。numpy.save() で保存し直してください。</translation>
    </message>
    <message>
        <source>it contains Python objects, dates or records, not a tensor. Save an array of numbers or strings.</source>
        <translation>内容がテンソルではなく、Python オブジェクト、日付、またはレコードです。数値か文字列の配列を保存してください。</translation>
    </message>
    <message>
        <source>ONNX has no element type for its dtype `%1`. Save it as float64, or another standard type.</source>
        <translation>ONNX には `%1` に相当する要素型がありません。float64 などの一般的な型で保存してください。</translation>
    </message>
    <message>
        <source>it does not specify the type of its %1-byte elements. Specify their element type, such as bfloat16.</source>
        <translation>%1 バイトの要素の型が記録されていません。bfloat16 などの要素型を指定してください。</translation>
    </message>
    <message>
        <source>NumPy strings cannot store the bytes of `%1`. Use .pb.</source>
        <translation>NumPy の文字列には `%1` のバイト列を格納できません。.pb を使ってください。</translation>
    </message>
    <message>
        <source>it is cut short: its %1 bytes cannot hold %2 elements. Copy or save it again.</source>
        <translation>途中で切れています: %1 バイトでは %2 個の要素に足りません。コピーまたは保存し直してください。</translation>
    </message>
    <message>
        <source>NumPy supports at most %1 axes. Use .pb.</source>
        <translation>NumPy で扱える軸は最大 %1 個です。.pb を使ってください。</translation>
    </message>
    <message>
        <source>more data follows its first array. Save each array to a file of its own.</source>
        <translation>最初の配列の後にもデータがあります。配列ごとに別のファイルに保存してください。</translation>
    </message>
    <message>
        <source>NumPy has no %1, so the same values were written as %2.</source>
        <translation>NumPy には %1 がないため、同じ値を %2 として書き込みました。</translation>
    </message>
    <message>
        <source>it is not an ONNX tensor, or has an element type that this version does not support.</source>
        <translation>ONNX テンソルではないか、要素型がこのバージョンでは未対応です。</translation>
    </message>
    <message>
        <source>it is not a valid sequence, map or optional.</source>
        <translation>正しいシーケンス、マップ、オプショナルではありません。</translation>
    </message>
    <message>
        <source>it is not an ONNX tensor, or it is damaged or cut short. Copy or save it again.</source>
        <translation>ONNX テンソルではないか、破損しているか、途中で切れています。コピーまたは保存し直してください。</translation>
    </message>
    <message>
        <source>there are %1 values, which do not divide into %2.</source>
        <translation>値は %1 個で、%2 に分割できません。</translation>
    </message>
    <message>
        <source>there are %1 values, but the dimensions %2 need %3.</source>
        <translation>値は %1 個ですが、次元 %2 には %3 個必要です。</translation>
    </message>
    <message>
        <source>it contains a model, not a tensor.</source>
        <translation>内容がテンソルではなく、モデルです。</translation>
    </message>
    <message>
        <source>its extension is not a supported format. Use .pb, .npy, .csv, .png, .jpg or .dat.</source>
        <translation>Lapidary で読み込める形式の拡張子ではありません。.pb、.npy、.csv、.png、.jpg、.dat のいずれかを使ってください。</translation>
    </message>
    <message>
        <source>`%1` contains %2, not one tensor.</source>
        <translation>`%1` の内容は %2 で、単一のテンソルではありません。</translation>
    </message>
    <message>
        <source>it is not a ZIP archive under 4 GiB, or it is damaged. Save it again with numpy.savez().</source>
        <translation>4 GiB 未満の ZIP アーカイブではないか、破損しています。numpy.savez() で保存し直してください。</translation>
    </message>
    <message>
        <source>Cannot read `%1`: %2</source>
        <translation>`%1` を読み込めません: %2</translation>
    </message>
    <message>
        <source>ONNX tensor</source>
        <translation>ONNX テンソル</translation>
    </message>
    <message>
        <source>CSV table</source>
        <translation>CSV の表</translation>
    </message>
    <message>
        <source>TSV table</source>
        <translation>TSV の表</translation>
    </message>
    <message>
        <source>NumPy array</source>
        <translation>NumPy 配列</translation>
    </message>
    <message>
        <source>Raw bytes</source>
        <translation>生バイト列</translation>
    </message>
    <message>
        <source>PNG image</source>
        <translation>PNG 画像</translation>
    </message>
    <message>
        <source>JPEG or BMP image</source>
        <translation>JPEG または BMP 画像</translation>
    </message>
    <message>
        <source>Tensors and images (%1)</source>
        <translation>テンソルと画像 (%1)</translation>
    </message>
    <message>
        <source>Cannot write `%1`: %2</source>
        <translation>`%1` に書き込めません: %2</translation>
    </message>
    <message>
        <source>this is %1, and the format stores one tensor. Use .pb, or put a * in the name to write a file for each item.</source>
        <translation>これは %1 ですが、この形式にはテンソルが 1 つしか入りません。.pb を使うか、名前に * を入れて項目ごとにファイルを作ってください。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: a tensor can be written as .npy, .pb, .onnxtensor, .csv, .tsv, .png, .dat, .bin, .txt or .json. Choose one of those.</source>
        <translation>`%1` に書き込めません: テンソルを書き込める形式は .npy、.pb、.onnxtensor、.csv、.tsv、.png、.dat、.bin、.txt、.json です。いずれかを選んでください。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: there are no tensors to write.</source>
        <translation>`%1` に書き込めません: 書き込むテンソルがありません。</translation>
    </message>
    <message>
        <source>There are %1 more notices like these.</source>
        <translation>同様の通知がほかに %1 件あります。</translation>
    </message>
    <message>
        <source>Files written to `%1`: %2.</source>
        <translation>`%1` に書き込んだファイル: %2 件。</translation>
    </message>
    <message>
        <source>The packing format of `%1` is not supported.</source>
        <translation>`%1` のパッキング方式が不明です。</translation>
    </message>
    <message>
        <source>The scale of `%1` does not match its shape.</source>
        <translation>`%1` のスケールが適合しません。</translation>
    </message>
    <message>
        <source>`%1` has no scale.</source>
        <translation>`%1` にスケールがありません。</translation>
    </message>
    <message>
        <source>`%1` is computed when the model runs, so it has no stored values.</source>
        <translation>`%1` はモデルの実行時に計算されるため、格納された値はありません。</translation>
    </message>
    <message>
        <source>ONNX models (%1);;All files (*)</source>
        <translation>ONNX モデル (%1);;すべてのファイル (*)</translation>
    </message>
    <message>
        <source>ONNX model (.onnx)</source>
        <translation>ONNX モデル (.onnx)</translation>
    </message>
    <message>
        <source>Protobuf text (.txtpb)</source>
        <translation>Protobuf テキスト (.txtpb)</translation>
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
        <translation>すべての重み (.npy)</translation>
    </message>
    <message>
        <source>All weights (.pb)</source>
        <translation>すべての重み (.pb)</translation>
    </message>
    <message>
        <source>All weights (.csv)</source>
        <translation>すべての重み (.csv)</translation>
    </message>
    <message>
        <source>All weights (.dat)</source>
        <translation>すべての重み (.dat)</translation>
    </message>
    <message>
        <source>Each item (%1)</source>
        <translation>各項目 (%1)</translation>
    </message>
    <message>
        <source>Model, %1 nodes</source>
        <translation>モデル、%1 ノード</translation>
    </message>
    <message>
        <source> KiB</source>
        <translation> KiB</translation>
    </message>
    <message>
        <source>&amp;Largest new constant</source>
        <translation>新しい定数の上限(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Convert to</source>
        <translation>変換先(&amp;C)</translation>
    </message>
    <message>
        <source>Keep the types of &amp;inputs and outputs</source>
        <translation>入出力の型を維持(&amp;I)</translation>
    </message>
    <message>
        <source>Folds constants and known shapes, inlines constant branches, and eliminates common subexpressions and no-op nodes. Input and output names, dynamic dimensions, quantization and random operators are preserved. Static dimensions become hard-coded, so change shapes first.</source>
        <translation>定数と既知の形状を畳み込み、確定した分岐をインライン化し、重複する処理を統合して、何もしない処理を削除します。入出力の名前、サイズ未確定の軸、量子化、乱数の演算子はそのまま残ります。固定サイズは埋め込まれるため、形状は先に変更してください。</translation>
    </message>
    <message>
        <source>Keep the nodes whose values &amp;exceed 65,504</source>
        <translation>値が 65,504 を超えるノードを維持(&amp;P)</translation>
    </message>
    <message>
        <source>Keep the &amp;selected nodes (%1)</source>
        <translation>選択したノード (%1) を維持(&amp;S)</translation>
    </message>
    <message>
        <source>Keep &amp;nodes</source>
        <translation>維持するノード(&amp;N)</translation>
    </message>
    <message>
        <source>Keep &amp;operators</source>
        <translation>維持する演算子(&amp;O)</translation>
    </message>
    <message>
        <source>Values that overflow are detected by a run on random inputs. To use real data, first select an image or tensor files in the Run panel.</source>
        <translation>ランダム入力での実行で、オーバーフローする値を見つけます。実データを使うには、先に実行パネルに画像かテンソルファイルを指定してください。</translation>
    </message>
    <message>
        <source>Values that overflow are detected by a run on the inputs of the Run panel.</source>
        <translation>実行パネルの入力での実行で、オーバーフローする値を見つけます。</translation>
    </message>
    <message>
        <source>The model has opset %1 and IR version %2. An operator that the new opset does not define is replaced by its ONNX function body, if it has one.</source>
        <translation>モデルは opset %1、IR バージョン %2 です。新しい opset にない演算子は、ONNX に定義があればその定義で置き換えられます。</translation>
    </message>
    <message>
        <source>Unchanged</source>
        <translation>変更なし</translation>
    </message>
    <message>
        <source>Derived from the opset</source>
        <translation>opset に合わせる</translation>
    </message>
    <message>
        <source>Every shape must be &amp;static</source>
        <translation>すべての形状の固定が必須(&amp;F)</translation>
    </message>
    <message>
        <source>Static shapes</source>
        <translation>固定形状</translation>
    </message>
    <message>
        <source>Maximum opset</source>
        <translation>opset の上限</translation>
    </message>
    <message>
        <source>Supported operators</source>
        <translation>対応する演算子</translation>
    </message>
    <message>
        <source>A text file with one operator per line; empty for all</source>
        <translation>1 行に 1 つ書いたテキストファイル (空ならすべて)</translation>
    </message>
    <message>
        <source>Specify at least one limit.</source>
        <translation>制約を 1 つ以上指定してください。</translation>
    </message>
    <message>
        <source>&amp;Opset</source>
        <translation>opset(&amp;O)</translation>
    </message>
    <message>
        <source>Such as %1</source>
        <translation>例: %1</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>サンプル</translation>
    </message>
    <message>
        <source>Choose &amp;Directory…</source>
        <translation>ディレクトリを選択(&amp;D)…</translation>
    </message>
    <message>
        <source>Pixels</source>
        <translation>画素値</translation>
    </message>
    <message>
        <source>&amp;Image Options…</source>
        <translation>画像オプション(&amp;I)…</translation>
    </message>
    <message>
        <source>The inputs of the Run panel</source>
        <translation>実行パネルの入力</translation>
    </message>
    <message>
        <source>0 to 255, not normalized</source>
        <translation>0〜255 (正規化なし)</translation>
    </message>
    <message>
        <source>Normalized</source>
        <translation>正規化済み</translation>
    </message>
    <message>
        <source>Also &amp;fuse layers</source>
        <translation>レイヤーも融合する(&amp;F)</translation>
    </message>
    <message>
        <source>Replaces groups of nodes with standard operators of the model&apos;s opset. The result says what a later opset would allow.</source>
        <translation>ノードのまとまりを、モデルの opset の標準演算子に置き換えます。より新しい opset で可能になる融合も結果に示します。</translation>
    </message>
    <message>
        <source>&amp;Simplify first</source>
        <translation>先に簡略化する(&amp;S)</translation>
    </message>
    <message>
        <source>Patterns</source>
        <translation>パターン</translation>
    </message>
    <message>
        <source>Tar&amp;get</source>
        <translation>ターゲット(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Block size</source>
        <translation>ブロックサイズ(&amp;B)</translation>
    </message>
    <message>
        <source>Minimum S&amp;QNR</source>
        <translation>最小 SQNR(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Float MACs at most</source>
        <translation>float の MAC の上限(&amp;F)</translation>
    </message>
    <message>
        <source>Calibrates on the samples, and keeps the most sensitive layers in float. Use 30 or more typical samples, normalized as in training.</source>
        <translation>サンプルで較正し、最も敏感なレイヤーは float のままにします。学習時と同じ正規化をした典型的なサンプルを 30 個以上使ってください。</translation>
    </message>
    <message>
        <source>For transformers: int8 weights, and input ranges that the model measures in each run. It needs no samples.</source>
        <translation>Transformer 向け: 重みは int8 で、入力の範囲は実行のたびにモデルが測定します。サンプルは不要です。</translation>
    </message>
    <message>
        <source>For large language models: int4 weights in blocks, and float inputs. It needs no samples.</source>
        <translation>大規模言語モデル向け: 重みはブロック単位の int4 で、入力は float です。サンプルは不要です。</translation>
    </message>
    <message>
        <source>&amp;IR version</source>
        <translation>IR バージョン(&amp;I)</translation>
    </message>
    <message>
        <source>Also &amp;expand</source>
        <translation>追加で展開(&amp;E)</translation>
    </message>
    <message>
        <source>Operators or functions, such as HardSwish</source>
        <translation>演算子または関数 (例: HardSwish)</translation>
    </message>
    <message>
        <source>Check Against Target</source>
        <translation>ターゲット適合チェック</translation>
    </message>
    <message>
        <source>Choose the compiler or device, or specify its limits. Violations are shown in the Problems panel and in the graph after every edit.</source>
        <translation>コンパイラーやデバイスを選択するか、その制限を指定してください。違反は編集のたびに「問題」パネルとグラフに表示されます。</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>ターゲット</translation>
    </message>
    <message>
        <source>The limits below</source>
        <translation>以下の制限</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>任意</translation>
    </message>
    <message>
        <source>Unsupported types</source>
        <translation>非対応の型</translation>
    </message>
    <message>
        <source>Such as float64, int64</source>
        <translation>例: float64, int64</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>参照…</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>チェック</translation>
    </message>
    <message>
        <source>List of Operators</source>
        <translation>演算子のリスト</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>すべてのファイル (*)</translation>
    </message>
    <message>
        <source>At %1×%2 pixels, this graph is too large for a PNG. Export it as SVG or PDF, or collapse some groups.</source>
        <translation>このグラフは %1×%2 ピクセルで、PNG には大きすぎます。SVG か PDF でエクスポートするか、一部のグループを折りたたんでください。</translation>
    </message>
    <message>
        <source>Cannot export the graph to `%1`: the file extension must be .svg, .png or .pdf.</source>
        <translation>グラフを `%1` にエクスポートできません: 拡張子を .svg、.png、.pdf のいずれかにしてください。</translation>
    </message>
    <message>
        <source>File size</source>
        <translation>ファイルサイズ</translation>
    </message>
    <message>
        <source>Size as edited</source>
        <translation>編集後のサイズ</translation>
    </message>
    <message>
        <source>External data</source>
        <translation>外部データ</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1 (%2 内)</translation>
    </message>
    <message>
        <source>%1 in %2 files</source>
        <translation>%1 (%2 ファイル)</translation>
    </message>
    <message>
        <source>Metadata</source>
        <translation>メタデータ</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>バージョン</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>グラフ</translation>
    </message>
    <message>
        <source>Functions</source>
        <translation>関数</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>%1 (default)</source>
        <translation>%1 (既定)</translation>
    </message>
    <message>
        <source>One run</source>
        <translation>1 回の実行</translation>
    </message>
    <message>
        <source>One run at %1</source>
        <translation>1 回の実行 (%1)</translation>
    </message>
    <message>
        <source>MACs</source>
        <translation>MACs</translation>
    </message>
    <message>
        <source>Output bytes</source>
        <translation>出力バイト数</translation>
    </message>
    <message>
        <source>All %1 calls of `%2` share this node, so editing it affects all of them.</source>
        <translation>`%2` の %1 回の呼び出しすべてがこのノードを共有するため、編集はすべてに及びます。</translation>
    </message>
    <message>
        <source>Outer-scope inputs</source>
        <translation>外側から参照</translation>
    </message>
    <message>
        <source>Consumes</source>
        <translation>参照する値</translation>
    </message>
    <message>
        <source>Produces</source>
        <translation>生成する値</translation>
    </message>
    <message>
        <source>About %1, since opset %2</source>
        <translation>%1 について (opset %2 以降)</translation>
    </message>
    <message>
        <source>%1 parameters</source>
        <translation>%1 パラメーター</translation>
    </message>
    <message>
        <source>Error:</source>
        <translation>エラー:</translation>
    </message>
    <message>
        <source>Warning:</source>
        <translation>警告:</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>ほか %1 件</translation>
    </message>
    <message>
        <source>Overridable initializer</source>
        <translation>上書き可能な初期化子</translation>
    </message>
    <message>
        <source>Missing value</source>
        <translation>存在しない値</translation>
    </message>
    <message>
        <source>Input of a subgraph or function</source>
        <translation>サブグラフまたは関数の入力</translation>
    </message>
    <message>
        <source>Output of a subgraph or function</source>
        <translation>サブグラフまたは関数の出力</translation>
    </message>
    <message>
        <source>Constant</source>
        <translation>定数</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>値</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>データ</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>サイズ</translation>
    </message>
    <message>
        <source>Stored in</source>
        <translation>格納先</translation>
    </message>
    <message>
        <source>the model file</source>
        <translation>モデルファイル</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>値</translation>
    </message>
    <message>
        <source>Open as a table or an image</source>
        <translation>表または画像として開く</translation>
    </message>
    <message>
        <source>View</source>
        <translation>表示</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>型</translation>
    </message>
    <message>
        <source>Declared as</source>
        <translation>宣言された型</translation>
    </message>
    <message>
        <source>Denotation</source>
        <translation>意味付け</translation>
    </message>
    <message>
        <source>Go to that node</source>
        <translation>そのノードへ移動</translation>
    </message>
    <message>
        <source>Produced by</source>
        <translation>生成元</translation>
    </message>
    <message>
        <source>Consumed by</source>
        <translation>参照ノード</translation>
    </message>
    <message>
        <source>within the noise</source>
        <translation>誤差の範囲内</translation>
    </message>
    <message>
        <source>%1 times as fast</source>
        <translation>%1 倍高速</translation>
    </message>
    <message>
        <source>%1 times as slow</source>
        <translation>%1 倍低速</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 ms</translation>
    </message>
    <message>
        <source>Sizes for the Run</source>
        <translation>実行時のサイズ</translation>
    </message>
    <message>
        <source>`%1` is not a valid tolerance. Enter one non-negative number, such as 1e-4.</source>
        <translation>`%1` は許容誤差として無効です。1e-4 のように、負でない数値を 1 つ入力してください。</translation>
    </message>
    <message>
        <source>These dimensions are dynamic in the model. You can change their sizes later in the Run panel.</source>
        <translation>モデルではこれらのサイズが未確定です。後から実行パネルで変更できます。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>実行</translation>
    </message>
    <message>
        <source>Image Options</source>
        <translation>画像オプション</translation>
    </message>
    <message>
        <source>A directory of expected outputs…</source>
        <translation>期待出力のフォルダー…</translation>
    </message>
    <message>
        <source>Derived from the scale of each channel</source>
        <translation>各チャネルの大きさに従う</translation>
    </message>
    <message>
        <source>Reference Model</source>
        <translation>基準とするモデル</translation>
    </message>
    <message>
        <source>Compare with</source>
        <translation>比較対象</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>Another model file…</source>
        <translation>別のモデルファイル…</translation>
    </message>
    <message>
        <source>Absolute tolerance</source>
        <translation>絶対許容誤差</translation>
    </message>
    <message>
        <source>Relative tolerance</source>
        <translation>相対許容誤差</translation>
    </message>
    <message>
        <source>A thousandth</source>
        <translation>1000 分の 1</translation>
    </message>
    <message>
        <source>Expected Outputs</source>
        <translation>期待出力</translation>
    </message>
    <message>
        <source>Runtime</source>
        <translation>ランタイム</translation>
    </message>
    <message>
        <source>The bundled ONNX Runtime runs on the CPU. For a GPU, choose a build of the library that has its provider.</source>
        <translation>同梱の ONNX Runtime は CPU で動作します。GPU を使うには、対応するプロバイダーを含むビルドのライブラリを選んでください。</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>OK</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>ライブラリ</translation>
    </message>
    <message>
        <source>The bundled library</source>
        <translation>同梱版</translation>
    </message>
    <message>
        <source>Provider</source>
        <translation>プロバイダー</translation>
    </message>
    <message>
        <source>Executed nodes</source>
        <translation>実行ノード数</translation>
    </message>
    <message>
        <source>Executed node</source>
        <translation>実行ノード</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>時間</translation>
    </message>
    <message>
        <source>Device number</source>
        <translation>デバイス番号</translation>
    </message>
    <message>
        <source>Run on the CPU if the provider fails</source>
        <translation>プロバイダーが失敗したら CPU で実行</translation>
    </message>
    <message>
        <source>Timeout for each run</source>
        <translation>実行ごとのタイムアウト</translation>
    </message>
    <message>
        <source> s</source>
        <translation> 秒</translation>
    </message>
    <message>
        <source>ONNX Runtime Library</source>
        <translation>ONNX Runtime ライブラリ</translation>
    </message>
    <message>
        <source>%1, such as %2</source>
        <translation>%1 (例: %2)</translation>
    </message>
    <message>
        <source>Add Attribute</source>
        <translation>属性を追加</translation>
    </message>
    <message>
        <source>Attribute type</source>
        <translation>属性の型</translation>
    </message>
    <message>
        <source>Attribute value</source>
        <translation>属性の値</translation>
    </message>
    <message>
        <source>Attribute name</source>
        <translation>属性名</translation>
    </message>
    <message>
        <source>Tensor &amp;file</source>
        <translation>テンソルファイル(&amp;F)</translation>
    </message>
    <message>
        <source>Or &amp;elements</source>
        <translation>または要素(&amp;E)</translation>
    </message>
    <message>
        <source>`%1` is %2. The new elements are cast to its type.</source>
        <translation>`%1` は %2 です。新しい要素はこの型にキャストされます。</translation>
    </message>
    <message>
        <source>&amp;Input</source>
        <translation>入力(&amp;I)</translation>
    </message>
    <message>
        <source>All that have a default</source>
        <translation>既定値を持つものすべて</translation>
    </message>
    <message>
        <source>Such as 1, -1. A single value fills the shape</source>
        <translation>例: 1, -1。1 つだけなら形状全体を埋めます</translation>
    </message>
    <message>
        <source>If both fields are empty, an input that has a default keeps it.</source>
        <translation>どちらも指定しない場合、既定値のある入力はその値を使います。</translation>
    </message>
    <message>
        <source>Callers of the model will provide `%1`.</source>
        <translation>`%1` はモデルの呼び出し側が渡すようになります。</translation>
    </message>
    <message>
        <source>&amp;Keep its elements as a default</source>
        <translation>要素を既定値として残す(&amp;K)</translation>
    </message>
    <message>
        <source>Graph &amp;name</source>
        <translation>グラフ名(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Producer</source>
        <translation>生成元(&amp;P)</translation>
    </message>
    <message>
        <source>Producer &amp;version</source>
        <translation>生成元のバージョン(&amp;V)</translation>
    </message>
    <message>
        <source>Do&amp;main</source>
        <translation>ドメイン(&amp;M)</translation>
    </message>
    <message>
        <source>com.example.vision</source>
        <translation>com.example.vision</translation>
    </message>
    <message>
        <source>Mode&amp;l version</source>
        <translation>モデルバージョン(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Doc string</source>
        <translation>説明文(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Graph doc string</source>
        <translation>グラフの説明文(&amp;G)</translation>
    </message>
    <message>
        <source>The model version must be an integer, but is `%1`.</source>
        <translation>モデルバージョンは整数である必要がありますが、`%1` は整数ではありません。</translation>
    </message>
    <message>
        <source>The key `%1` is duplicated. Rename or remove one entry.</source>
        <translation>キー `%1` が重複しています。一方の名前を変更するか削除してください。</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>キー</translation>
    </message>
    <message>
        <source>Add Entry</source>
        <translation>項目を追加</translation>
    </message>
    <message>
        <source>Size of %1</source>
        <translation>%1 のサイズ</translation>
    </message>
    <message>
        <source>Its shape, such as 1,3,224,224</source>
        <translation>形状 (例: 1,3,224,224)</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上へ移動</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下へ移動</translation>
    </message>
    <message>
        <source>&amp;Other model</source>
        <translation>相手のモデル(&amp;O)</translation>
    </message>
    <message>
        <source>O&amp;rder</source>
        <translation>順序(&amp;R)</translation>
    </message>
    <message>
        <source>This model first: it feeds the other</source>
        <translation>このモデルが先 (出力を相手に渡す)</translation>
    </message>
    <message>
        <source>The other model first: it feeds this one</source>
        <translation>相手のモデルが先 (出力をこのモデルに渡す)</translation>
    </message>
    <message>
        <source>Connections</source>
        <translation>接続</translation>
    </message>
    <message>
        <source>Inputs and Outputs</source>
        <translation>入出力</translation>
    </message>
    <message>
        <source>&amp;Inputs</source>
        <translation>入力(&amp;I)</translation>
    </message>
    <message>
        <source>O&amp;utputs</source>
        <translation>出力(&amp;U)</translation>
    </message>
    <message>
        <source>Prefix of the &amp;first</source>
        <translation>1 つ目の接頭辞(&amp;F)</translation>
    </message>
    <message>
        <source>None</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>Prefix of the &amp;second</source>
        <translation>2 つ目の接頭辞(&amp;S)</translation>
    </message>
    <message>
        <source>1: marks names of the first model, and 2: names of the second. Conflicting internal names are made unique without a prefix.</source>
        <translation>1: は 1 つ目、2: は 2 つ目のモデルのものを示します。内部の名前が重複する場合は、接頭辞がなくても一意な名前になります。</translation>
    </message>
    <message>
        <source>Choose the other model. Outputs and inputs that match by name, type and shape are then paired.</source>
        <translation>相手のモデルを選んでください。名前、型、形状が合う出力と入力が対応付けられます。</translation>
    </message>
    <message>
        <source>%1   (incompatible)</source>
        <translation>%1   (不適合)</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>開いています…</translation>
    </message>
    <message>
        <source>On the left, an output of the first model. On the right, the input of the second that it feeds.</source>
        <translation>左は 1 つ目のモデルの出力、右はそれを受け取る 2 つ目のモデルの入力です。</translation>
    </message>
    <message>
        <source>Source of %1</source>
        <translation>%1 の接続元</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>未接続</translation>
    </message>
    <message>
        <source>Its input %1</source>
        <translation>その入力 %1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Choose the model to merge with.</source>
        <translation>マージするモデルを選んでください。</translation>
    </message>
    <message>
        <source>Keep at least one input and one output.</source>
        <translation>入力と出力をそれぞれ 1 つ以上残してください。</translation>
    </message>
    <message>
        <source>weight</source>
        <translation>重み</translation>
    </message>
    <message>
        <source>input</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>output</source>
        <translation>出力</translation>
    </message>
    <message>
        <source>value</source>
        <translation>値</translation>
    </message>
    <message>
        <source>node</source>
        <translation>ノード</translation>
    </message>
    <message>
        <source>function</source>
        <translation>関数</translation>
    </message>
    <message>
        <source>Names that change: %1, of which %2 are listed.</source>
        <translation>変更される名前: %1 件 (うち %2 件を表示)。</translation>
    </message>
    <message>
        <source>Names that change: %1.</source>
        <translation>変更される名前: %1 件。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>種類</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>現在</translation>
    </message>
    <message>
        <source>New name</source>
        <translation>新しい名前</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>プレビュー</translation>
    </message>
    <message>
        <source>The names that change show here.</source>
        <translation>変更される名前がここに表示されます。</translation>
    </message>
    <message>
        <source>Edges</source>
        <translation>エッジ</translation>
    </message>
    <message>
        <source>Initializers</source>
        <translation>初期化子</translation>
    </message>
    <message>
        <source>Value infos</source>
        <translation>値情報</translation>
    </message>
    <message>
        <source>&amp;Prefix</source>
        <translation>接頭辞(&amp;P)</translation>
    </message>
    <message>
        <source>encoder/</source>
        <translation>encoder/</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>名前を変更</translation>
    </message>
    <message>
        <source>&amp;Find</source>
        <translation>検索(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Replace with</source>
        <translation>置換後(&amp;R)</translation>
    </message>
    <message>
        <source>Regular e&amp;xpression, with \1 for its first group</source>
        <translation>正規表現 (最初のグループは \1)(&amp;X)</translation>
    </message>
    <message>
        <source>In the names of &amp;values</source>
        <translation>値の名前を対象(&amp;V)</translation>
    </message>
    <message>
        <source>In the names of &amp;nodes</source>
        <translation>ノードの名前を対象(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>名前(&amp;N)</translation>
    </message>
    <message>
        <source>Documentation</source>
        <translation>ドキュメント</translation>
    </message>
    <message>
        <source>Choose an operator to read about it, or type the name and domain of your own.</source>
        <translation>演算子を選ぶと説明が表示されます。独自の演算子は名前とドメインを入力してください。</translation>
    </message>
    <message>
        <source>### %1, since opset %2</source>
        <translation>### %1 (opset %2 以降)</translation>
    </message>
    <message>
        <source>omitted</source>
        <translation>省略</translation>
    </message>
    <message>
        <source>&amp;Operator</source>
        <translation>演算子(&amp;O)</translation>
    </message>
    <message>
        <source>Type to search, or name your own</source>
        <translation>入力して検索、または独自の名前を指定</translation>
    </message>
    <message>
        <source>&amp;Domain</source>
        <translation>ドメイン(&amp;D)</translation>
    </message>
    <message>
        <source>ai.onnx</source>
        <translation>ai.onnx</translation>
    </message>
    <message>
        <source>Domain &amp;version</source>
        <translation>ドメインのバージョン(&amp;V)</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>&amp;Feeds</source>
        <translation>接続先(&amp;F)</translation>
    </message>
    <message>
        <source>Every consumer</source>
        <translation>すべての参照ノード</translation>
    </message>
    <message>
        <source>An input is a value&apos;s name, or a constant such as =0.5 or =[1, -1]. An empty input is omitted.</source>
        <translation>入力には値の名前か、=0.5 や =[1, -1] のような定数を指定します。空の入力は省略されます。</translation>
    </message>
    <message>
        <source>Attributes of %1. An unchecked attribute has its default value.</source>
        <translation>%1 の属性です。チェックのない属性は既定値になります。</translation>
    </message>
    <message>
        <source>A value&apos;s name, or a constant such as =0.5 or =[1, -1]. If empty, the input is omitted.</source>
        <translation>値の名前か、=0.5 や =[1, -1] のような定数を指定します。空にすると入力は省略されます。</translation>
    </message>
    <message>
        <source>In&amp;put to forward</source>
        <translation>受け渡す入力(&amp;P)</translation>
    </message>
    <message>
        <source>Add Input</source>
        <translation>入力を追加</translation>
    </message>
    <message>
        <source>Add Output</source>
        <translation>出力を追加</translation>
    </message>
    <message>
        <source>Only %1</source>
        <translation>%1 のみ</translation>
    </message>
    <message>
        <source>Input %1</source>
        <translation>入力 %1</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>省略可</translation>
    </message>
    <message>
        <source>Output name</source>
        <translation>出力名</translation>
    </message>
    <message>
        <source>Automatic name</source>
        <translation>自動で命名</translation>
    </message>
    <message>
        <source>Output type</source>
        <translation>出力の型</translation>
    </message>
    <message>
        <source>Inferred, or float32[N,4]</source>
        <translation>推論、または float32[N,4]</translation>
    </message>
    <message>
        <source>&amp;Consumes</source>
        <translation>参照する値(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Type</source>
        <translation>型(&amp;T)</translation>
    </message>
    <message>
        <source>As inferred, or such as float32[N,64]</source>
        <translation>推論どおり、または float32[N,64] など</translation>
    </message>
    <message>
        <source>Trial run at</source>
        <translation>試験実行のサイズ</translation>
    </message>
    <message>
        <source>&amp;Output</source>
        <translation>出力(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Outputs</source>
        <translation>出力(&amp;O)</translation>
    </message>
    <message>
        <source>Drag a row, or move it with the arrows.</source>
        <translation>行をドラッグするか、矢印で移動してください。</translation>
    </message>
    <message>
        <source>&amp;Input or output</source>
        <translation>入力または出力(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Element type</source>
        <translation>要素型(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Switch</source>
        <translation>切り替え(&amp;S)</translation>
    </message>
    <message>
        <source>NCHW to NHWC</source>
        <translation>NCHW から NHWC</translation>
    </message>
    <message>
        <source>NHWC to NCHW</source>
        <translation>NHWC から NCHW</translation>
    </message>
    <message>
        <source>CHW to HWC</source>
        <translation>CHW から HWC</translation>
    </message>
    <message>
        <source>HWC to CHW</source>
        <translation>HWC から CHW</translation>
    </message>
    <message>
        <source>Cannot infer the type of `%1`. Leave the field empty to determine it by a trial run.</source>
        <translation>`%1` の型を推論できません。空のままにすると、試験実行で調べます。</translation>
    </message>
    <message>
        <source>A Cast node is added; the rest of the graph is unchanged.</source>
        <translation>Cast が追加され、グラフ内部の計算は変わりません。</translation>
    </message>
    <message>
        <source>The current type is %1. A Transpose is added, or an inverse Transpose is removed.</source>
        <translation>現在は %1 です。Transpose が追加されるか、逆の変換をする Transpose が削除されます。</translation>
    </message>
    <message>
        <source>0…255 to 0…1</source>
        <translation>0…255 から 0…1</translation>
    </message>
    <message>
        <source>0…255 to −1…1</source>
        <translation>0…255 から −1…1</translation>
    </message>
    <message>
        <source>ImageNet, from 0…255</source>
        <translation>ImageNet (0…255 から)</translation>
    </message>
    <message>
        <source>&amp;Preset</source>
        <translation>プリセット(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Scale</source>
        <translation>スケール(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Mean</source>
        <translation>平均(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Deviation</source>
        <translation>標準偏差(&amp;D)</translation>
    </message>
    <message>
        <source>Channel a&amp;xis</source>
        <translation>チャンネル軸(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Reverse the channels, as from BGR to RGB</source>
        <translation>チャンネルを逆順にする (BGR から RGB など)(&amp;R)</translation>
    </message>
    <message>
        <source>Take &amp;uint8</source>
        <translation>uint8 で受け取る(&amp;U)</translation>
    </message>
    <message>
        <source>Resi&amp;ze</source>
        <translation>リサイズ(&amp;Z)</translation>
    </message>
    <message>
        <source>Stretch an image of any size</source>
        <translation>任意サイズの画像を引き伸ばす</translation>
    </message>
    <message>
        <source>Letterbox an image of any size</source>
        <translation>任意サイズの画像をレターボックス化する</translation>
    </message>
    <message>
        <source>Pad &amp;value</source>
        <translation>パディング値(&amp;V)</translation>
    </message>
    <message>
        <source>The model will compute (x × scale − mean) / deviation. Enter one number per field, or one per channel in the graph&apos;s channel order.</source>
        <translation>モデルは (x × スケール − 平均) / 標準偏差 を計算します。それぞれ数値を 1 つだけ、またはグラフが受け取る順でチャンネルごとに 1 つ指定してください。</translation>
    </message>
    <message>
        <source>Detections</source>
        <translation>検出</translation>
    </message>
    <message>
        <source>&amp;Layout</source>
        <translation>レイアウト(&amp;L)</translation>
    </message>
    <message>
        <source>Channels, then anchors, as in YOLOv8</source>
        <translation>チャネル、アンカーの順（YOLOv8 など）</translation>
    </message>
    <message>
        <source>Anchors, then channels, as in YOLOv5</source>
        <translation>アンカー、チャネルの順（YOLOv5 など）</translation>
    </message>
    <message>
        <source>Class &amp;scores</source>
        <translation>クラススコア(&amp;S)</translation>
    </message>
    <message>
        <source>After each box</source>
        <translation>各ボックスの後</translation>
    </message>
    <message>
        <source>An ob&amp;jectness precedes the class scores</source>
        <translation>クラススコアの前に objectness がある(&amp;J)</translation>
    </message>
    <message>
        <source>The scores are lo&amp;gits</source>
        <translation>スコアはロジット(&amp;G)</translation>
    </message>
    <message>
        <source>Boxes are co&amp;rners, not centre and extent</source>
        <translation>ボックスは中心とサイズではなく頂点(&amp;R)</translation>
    </message>
    <message>
        <source>Class co&amp;unt</source>
        <translation>クラス数(&amp;U)</translation>
    </message>
    <message>
        <source>All remaining channels</source>
        <translation>残りのすべてのチャネル</translation>
    </message>
    <message>
        <source>&amp;Box scale</source>
        <translation>ボックスのスケール(&amp;B)</translation>
    </message>
    <message>
        <source>Width, height, if boxes are fractions</source>
        <translation>ボックスが比率の場合の幅, 高さ</translation>
    </message>
    <message>
        <source>Score &amp;threshold</source>
        <translation>スコアのしきい値(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;IoU threshold</source>
        <translation>IoU のしきい値(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Detections at most</source>
        <translation>最大検出数(&amp;D)</translation>
    </message>
    <message>
        <source>Suppress overlaps &amp;across classes</source>
        <translation>クラスをまたいで重なりを抑制(&amp;A)</translation>
    </message>
    <message>
        <source>Best classes</source>
        <translation>上位クラス</translation>
    </message>
    <message>
        <source>&amp;Count</source>
        <translation>個数(&amp;C)</translation>
    </message>
    <message>
        <source>Apply a soft&amp;max first</source>
        <translation>先に softmax を適用(&amp;M)</translation>
    </message>
    <message>
        <source>New a&amp;xis</source>
        <translation>新しい軸(&amp;X)</translation>
    </message>
    <message>
        <source>Choose at least one output.</source>
        <translation>出力を 1 つ以上選んでください。</translation>
    </message>
    <message>
        <source>Recipes (*.json);;All files (*)</source>
        <translation>レシピ (*.json);;すべてのファイル (*)</translation>
    </message>
    <message>
        <source>Replace &amp;Weight…</source>
        <translation>重みを置換(&amp;W)…</translation>
    </message>
    <message>
        <source>Typing in the table of stored values changes the model. Save it from the model&apos;s tab.</source>
        <translation>格納値の表に入力するとモデルが変更されます。保存はモデルのタブで行ってください。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>元に戻す</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>やり直し</translation>
    </message>
    <message>
        <source>The model no longer has this weight.</source>
        <translation>この重みはもうモデルにありません。</translation>
    </message>
    <message>
        <source>Replace Weight</source>
        <translation>重みを置換</translation>
    </message>
    <message>
        <source>Writing `%1`…</source>
        <translation>`%1` を書き込み中…</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>%1 を保存しました</translation>
    </message>
    <message>
        <source>Saving was cancelled; nothing was replaced.</source>
        <translation>保存をキャンセルしました。何も置き換えていません。</translation>
    </message>
    <message>
        <source>Save As…</source>
        <translation>名前を付けて保存…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>Checking the model for errors before saving…</source>
        <translation>保存の前にモデルのエラーを確認しています…</translation>
    </message>
    <message>
        <source>Save Without Checking</source>
        <translation>確認せずに保存</translation>
    </message>
    <message>
        <source>The model has errors (%1), so it may not run. The first:

%2

Save it anyway?</source>
        <translation>モデルにエラーが %1 件あり、実行できない可能性があります。最初のエラー:

%2

それでも保存しますか？</translation>
    </message>
    <message>
        <source>`%1` has changed on disk since it was opened. Overwrite it?</source>
        <translation>`%1` は開いた後にディスク上で変更されました。それでも置き換えますか？</translation>
    </message>
    <message>
        <source>Waiting for the current operation to finish…</source>
        <translation>実行中の処理を完了しています…</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>`%1` has changes that are not saved. Save them?</source>
        <translation>`%1` に未保存の変更があります。保存しますか？</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>Saved `%1`.</source>
        <translation>`%1` を保存しました。</translation>
    </message>
    <message>
        <source>Save Tensor</source>
        <translation>テンソルを保存</translation>
    </message>
    <message>
        <source>Save Image</source>
        <translation>画像を保存</translation>
    </message>
    <message>
        <source>Save Weights In</source>
        <translation>重みの保存先</translation>
    </message>
    <message>
        <source>This is %1.</source>
        <translation>これは %1 です。</translation>
    </message>
    <message>
        <source>`%1` is %2.</source>
        <translation>`%1` は %2 です。</translation>
    </message>
    <message>
        <source>`%1` is %2, and is shown in the shape of `%3`, with its elements in the same order.</source>
        <translation>`%1` は %2 ですが、要素の順序はそのままに `%3` の形状で表示しています。</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差分</translation>
    </message>
    <message>
        <source>1 byte</source>
        <translation>1 バイト</translation>
    </message>
    <message>
        <source>  …and %1 more.</source>
        <translation>  …ほか %1 件。</translation>
    </message>
    <message>
        <source>a model</source>
        <translation>モデル</translation>
    </message>
    <message>
        <source>the external data of a model</source>
        <translation>モデルの外部データ</translation>
    </message>
    <message>
        <source>a tensor</source>
        <translation>テンソル</translation>
    </message>
    <message>
        <source>a recipe</source>
        <translation>レシピ</translation>
    </message>
    <message>
        <source>an operator list</source>
        <translation>演算子リスト</translation>
    </message>
    <message>
        <source>Cannot write `%1`: it was read as %2. Choose another output name.</source>
        <translation>`%1` を書き込めません: %2として読み込んだファイルです。別の出力名を選んでください。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: another process has changed it since it was read. Nothing was replaced; run the command again.</source>
        <translation>`%1` を書き込めません: 読み込み後に別のプロセスが変更しました。何も置き換えていません。コマンドをもう一度実行してください。</translation>
    </message>
    <message>
        <source>The file name `%1` is not valid UTF-8. Use a name in that encoding.</source>
        <translation>ファイル名 `%1` は正しい UTF-8 ではありません。UTF-8 の名前を使ってください。</translation>
    </message>
    <message>
        <source>%1 calls a function that is recursive or exceeds the maximum call depth of %2.</source>
        <translation>%1 が呼び出す関数は、再帰しているか、%2 個を超える関数を連鎖的に呼び出しています。</translation>
    </message>
    <message>
        <source>%1 operates on axis %2, but would receive a tensor of rank %3.</source>
        <translation>%1 は軸 %2 を処理しますが、ランク %3 のテンソルが渡されます。</translation>
    </message>
    <message>
        <source>%1 would produce a size of %2.</source>
        <translation>%1 の出力サイズが %2 になります。</translation>
    </message>
    <message>
        <source>%1 has invalid inputs: %2</source>
        <translation>%1 は入力を受け付けられません: %2</translation>
    </message>
    <message>
        <source>ONNX Runtime does not accept inputs of type %1.</source>
        <translation>ONNX Runtime は %1 型の入力を受け付けません。</translation>
    </message>
    <message>
        <source>ONNX Runtime accepts only maps with single-element values.</source>
        <translation>ONNX Runtime が受け付けるマップは、単一値のマップだけです。</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s C API does not accept an empty sequence. Provide at least one item.</source>
        <translation>ONNX Runtime の C インターフェイスには空のシーケンスを渡せません。項目を 1 つ以上指定してください。</translation>
    </message>
    <message>
        <source>An output is sparse or opaque, which Lapidary cannot read from ONNX Runtime.</source>
        <translation>スパースまたは opaque の出力があり、Lapidary は ONNX Runtime から受け取れません。</translation>
    </message>
    <message>
        <source>The batch dimension appears on two axes at %1.</source>
        <translation>%1 でバッチが 2 つの軸に現れます。</translation>
    </message>
    <message>
        <source>The batch dimension is dropped at %1.</source>
        <translation>%1 でバッチが失われます。</translation>
    </message>
    <message>
        <source>%1 partitions an axis into a single window, so the export does not show how several are arranged. Export the model at a size with at least two windows on each axis.</source>
        <translation>%1 は軸を 1 つのウィンドウだけに分割しているため、複数のウィンドウの並び方をエクスポートから判断できません。各軸にウィンドウが 2 つ以上あるサイズでモデルをエクスポートしてください。</translation>
    </message>
    <message>
        <source>%1 attends over a length that was 1, at which an exporter folds masks and positions away. Export the model with a length of at least 3.</source>
        <translation>%1 は長さが 1 だった軸にアテンションを適用します。この長さではエクスポーターがマスクと位置を畳み込んで消去します。長さ 3 以上でモデルをエクスポートしてください。</translation>
    </message>
    <message>
        <source>The batch dimension is normalised over at %1.</source>
        <translation>%1 でバッチ方向に正規化されます。</translation>
    </message>
    <message>
        <source>%1 has the invalid mode `%2`. Use DCR or CRD.</source>
        <translation>%1 のモードが `%2` です。DCR または CRD と書いてください。</translation>
    </message>
    <message>
        <source>The worker process returned an incomplete response.</source>
        <translation>ヘルパープロセスの応答が不完全です。</translation>
    </message>
    <message>
        <source>Cannot keep `%1`. Choose from %2.</source>
        <translation>`%1` は残せません。%2 から選んでください。</translation>
    </message>
    <message>
        <source>A type is specified for `%1`, which is not one of %2.</source>
        <translation>`%1` に型が指定されていますが、これは %2 のいずれでもありません。</translation>
    </message>
    <message>
        <source>Inference cannot determine the type of `%1`. A trial run produced %2.</source>
        <translation>`%1` の型を推論できません。試験実行では %2 でした。</translation>
    </message>
    <message>
        <source>`%1` has no shape, because inference cannot determine it and a trial run failed: %2</source>
        <translation>推論できず、試験実行も失敗したため、`%1` には形状がありません: %2</translation>
    </message>
    <message>
        <source>Inference cannot determine the type of `%1`, so specify one, such as float32[1,8]. A trial run failed: %2</source>
        <translation>`%1` の型を推論できないため、float32[1,8] のように指定してください。試験実行は失敗しました: %2</translation>
    </message>
    <message>
        <source>The output `%1` was declared as %2, and is now declared as %3, which it really is.</source>
        <translation>出力 `%1` は %2 と宣言されていましたが、実際の型である %3 に修正しました。</translation>
    </message>
    <message>
        <source>The edit would introduce errors:
  %1</source>
        <translation>この編集ではエラーが残ります:
  %1</translation>
    </message>
    <message>
        <source>Shape inference stopped at an error: %1</source>
        <translation>形状の推論がエラーで止まりました: %1</translation>
    </message>
    <message>
        <source>The brackets of `%1` are unbalanced, or contain lists of different lengths.</source>
        <translation>`%1` の括弧が閉じていないか、長さの異なるリストが含まれています。</translation>
    </message>
    <message>
        <source>%1 elements do not match the shape %2. Specify all elements, or one to broadcast.</source>
        <translation>%1 個の要素では形状 %2 を埋められません。すべての要素か、全体に使う 1 つを指定してください。</translation>
    </message>
    <message>
        <source>A constant&apos;s dimensions must be integers, unlike those of `%1`.</source>
        <translation>定数のサイズは数値である必要がありますが、`%1` のサイズは数値ではありません。</translation>
    </message>
    <message>
        <source>Even without its large tensors, this exceeds protobuf&apos;s limit of 2 GiB.</source>
        <translation>大きなテンソルを除いても、protobuf の上限の 2 GiB を超えます。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: ONNX text syntax loses precision and metadata. Save as .txtpb, with the readable option, to edit a model manually.</source>
        <translation>`%1` に書き込めません: ONNX 独自の構文では桁とメタデータが失われます。モデルを手で編集するには、可読オプションを付けて .txtpb で保存してください。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: `.%2` is not a model format. Use .onnx, .txtpb or .json.</source>
        <translation>`%1` に書き込めません: モデルに `.%2` という形式はありません。.onnx、.txtpb、.json のいずれかを使ってください。</translation>
    </message>
    <message>
        <source>Cannot write `%1` with external data: it is a link to `%2`, in another directory. Save under that name, or a new one.</source>
        <translation>`%1` を外部データ付きで書き込めません。別のフォルダーにある `%2` へのリンクです。その名前か、新しい名前で保存してください。</translation>
    </message>
    <message>
        <source>Cannot write `%1`: even with its weights in external data, it exceeds protobuf&apos;s limit of 2 GiB. Make its string and sparse tensors smaller.</source>
        <translation>`%1` に書き込めません: 重みを外部データにしても、protobuf の上限の 2 GiB を超えます。文字列テンソルとスパーステンソルを小さくしてください。</translation>
    </message>
    <message>
        <source>The model exceeds protobuf&apos;s limit of 2 GiB, so its weights were written to external data.</source>
        <translation>モデルが protobuf の上限の 2 GiB を超えるため、重みを外部データに保存しました。</translation>
    </message>
    <message>
        <source>The model was saved, but cannot be read back. %1</source>
        <translation>モデルは保存されましたが、読み込み直せません。%1</translation>
    </message>
    <message>
        <source>raw bytes cannot store strings. Use .csv, .npy or .pb.</source>
        <translation>生バイト列には文字列を格納できません。.csv、.npy、.pb のいずれかを使ってください。</translation>
    </message>
    <message>
        <source>its size of %1 bytes is not a multiple of the %2 element size. Specify its element type.</source>
        <translation>%1 バイトは %2 の要素サイズで割り切れません。実際の要素型を指定してください。</translation>
    </message>
    <message>
        <source>%1 cannot consume `%2`: in its scope, that name is undefined or refers to another value. Rename the value, or choose another.</source>
        <translation>%1 は `%2` を参照できません: その場所では、この名前は別の値を指すか、何も指しません。値の名前を変更するか、別の値を選んでください。</translation>
    </message>
    <message>
        <source>Cannot inline %1: its function calls itself, or expands to millions of nodes.</source>
        <translation>%1 をインライン化できません: 関数が再帰しているか、展開すると数百万ノードになります。</translation>
    </message>
    <message>
        <source>Cannot rename `%1` to `%2`: another value has that name. Choose another, or rename both at once.</source>
        <translation>`%1` の名前を `%2` に変更できません: 同じ名前の値があります。別の名前にするか、両方を同時に変更してください。</translation>
    </message>
    <message>
        <source>That would create a cycle: %1 would depend on its own output. Connect an upstream value.</source>
        <translation>循環が生じます: %1 が自身の結果に依存してしまいます。より上流の値を接続してください。</translation>
    </message>
    <message>
        <source>`%1` has %2 axes, and the limit is %3. Reduce its rank.</source>
        <translation>`%1` の軸は %2 個で、上限は %3 個です。軸を減らしてください。</translation>
    </message>
    <message>
        <source>it has more than %1 nodes, which is Lapidary&apos;s limit. Export it without unrolling its loops.</source>
        <translation>ノード数が Lapidary の上限の %1 を超えています。ループを展開せずにエクスポートしてください。</translation>
    </message>
    <message>
        <source>The size `%1` should be a multiple of %2.</source>
        <translation>サイズ `%1` は %2 の倍数にしてください。</translation>
    </message>
    <message>
        <source>Unknown because an input has an unnamed dynamic dimension.</source>
        <translation>数値でも名前でもないサイズが入力にあるため、不明です。</translation>
    </message>
    <message>
        <source>Unknown starting at %1, whose output shape depends on the data, not only on the input shapes.</source>
        <translation>%1 以降は不明です。入力の形状だけでなく、データにも依存します。</translation>
    </message>
    <message>
        <source>Unknown starting at %1, whose operator Lapidary does not recognize.</source>
        <translation>%1 以降は不明です。Lapidary が認識していない演算子です。</translation>
    </message>
    <message>
        <source>Unknown starting at %1, which has an error.</source>
        <translation>%1 以降は不明です。このノードにエラーがあります。</translation>
    </message>
    <message>
        <source>Unknown starting at %1, whose shape inference rule does not cover these inputs.</source>
        <translation>%1 以降は不明です。このノードの規則では、これらの入力から求められません。</translation>
    </message>
    <message>
        <source>opset %1 does not support its attribute `%2`</source>
        <translation>opset %1 には属性 `%2` がありません</translation>
    </message>
    <message>
        <source>opset %1 requires its attribute `%2`</source>
        <translation>opset %1 では属性 `%2` が必要です</translation>
    </message>
    <message>
        <source>opset %1 does not support its input `%2`</source>
        <translation>opset %1 には入力 `%2` に当たるものがありません</translation>
    </message>
    <message>
        <source>opset %1 does not support its output `%2`</source>
        <translation>opset %1 には出力 `%2` に当たるものがありません</translation>
    </message>
    <message>
        <source>opset %1 requires an input that it omits</source>
        <translation>opset %1 で必要な入力が省略されています</translation>
    </message>
    <message>
        <source>opset %1 does not allow `%2` to be %3</source>
        <translation>opset %1 では `%2` を %3 にできません</translation>
    </message>
    <message>
        <source>opset %1 requires `%2` and `%3` to have the same type</source>
        <translation>opset %1 では `%2` と `%3` が同じ型である必要があります</translation>
    </message>
    <message>
        <source>the operator was introduced in opset %1</source>
        <translation>この演算子は opset %1 で導入されました</translation>
    </message>
    <message>
        <source>the operator is deprecated in opset %1</source>
        <translation>この演算子は opset %1 で廃止されています</translation>
    </message>
    <message>
        <source>the operator changed its semantics, or was removed</source>
        <translation>演算子の意味が変わったか、廃止されました</translation>
    </message>
    <message>
        <source>it normalizes each spatial position separately</source>
        <translation>位置ごとに別々に正規化しています</translation>
    </message>
    <message>
        <source>it upsamples one axis and downsamples another, which round differently</source>
        <translation>ある軸を拡大して別の軸を縮小しており、丸め方が異なります</translation>
    </message>
    <message>
        <source>its mode `tf_half_pixel_for_nn` was removed</source>
        <translation>モード `tf_half_pixel_for_nn` は廃止されました</translation>
    </message>
    <message>
        <source>Cannot convert to %1. Choose float16 or float32.</source>
        <translation>%1 には変換できません。float16 か float32 を選んでください。</translation>
    </message>
    <message>
        <source>`%1` is not an operator of ONNX or of this model. Check its spelling.</source>
        <translation>`%1` は ONNX の演算子でも、このモデルの演算子でもありません。つづりを確認してください。</translation>
    </message>
    <message>
        <source>The first model has an input `%1` that the second lacks, so they cannot run on the same inputs.</source>
        <translation>1 つ目のモデルの入力 `%1` が 2 つ目にはないため、同じ入力を与えられません。</translation>
    </message>
    <message>
        <source>The reference model accepts `%1` only as %2, and the run has %3. Use the reference model&apos;s sizes.</source>
        <translation>比較対象のモデルは `%1` を %2 でしか受け取れませんが、実行では %3 です。実行のサイズを合わせてください。</translation>
    </message>
    <message>
        <source>Cannot generate random data for the input `%1`: it has no shape. Provide a shape or a file.</source>
        <translation>入力 `%1` には形状がなく、ランダムデータを生成できません。形状かファイルを指定してください。</translation>
    </message>
    <message>
        <source>ONNX Runtime returns only tensors and sequences from inside a subgraph or function, and `%1` is %2. Request a value that is computed from it.</source>
        <translation>ONNX Runtime がサブグラフや関数の内部から取り出せるのはテンソルとシーケンスだけですが、`%1` は %2 です。そこから作られる値を指定してください。</translation>
    </message>
    <message>
        <source>Cannot write the temporary file `%1`: %2.</source>
        <translation>一時ファイル `%1` に書き込めません: %2。</translation>
    </message>
    <message>
        <source>Cannot write the temporary file `%1`: %2. Free some space there, or set TMPDIR to another directory.</source>
        <translation>一時ファイル `%1` に書き込めません: %2。空き容量を増やすか、TMPDIR を別のフォルダーに設定してください。</translation>
    </message>
    <message>
        <source>Cannot generate random data of type %1 for `%2`. Provide a file.</source>
        <translation>`%2` 用に %1 型のランダムデータを生成できません。ファイルを指定してください。</translation>
    </message>
    <message>
        <source>Cannot generate random data of shape %1 for `%2`: the limit is %3 elements. Choose smaller sizes.</source>
        <translation>`%2` 用に形状 %1 のランダムデータを生成できません: 上限は %3 要素です。より小さいサイズを指定してください。</translation>
    </message>
    <message>
        <source>Cannot create a temporary directory in `%1`. Set TMPDIR to a directory that you can write to.</source>
        <translation>`%1` に一時フォルダーを作成できません。TMPDIR を書き込み可能なフォルダーに設定してください。</translation>
    </message>
    <message>
        <source>Cannot write to `%1`.</source>
        <translation>`%1` に書き込めません。</translation>
    </message>
    <message>
        <source>The tensors cannot be compared element by element: one is %1 and the other %2.</source>
        <translation>テンソルを要素ごとに比較できません: 一方は %1、もう一方は %2 です。</translation>
    </message>
    <message>
        <source>The element type %1 is not supported by this version.</source>
        <translation>要素型 %1 はこのバージョンでは未対応です。</translation>
    </message>
    <message>
        <source>The tensor `%1` has dimensions that are negative or too large.</source>
        <translation>テンソル `%1` の次元が負か、あり得ない大きさです。</translation>
    </message>
    <message>
        <source>The elements of the tensor `%1` are corrupt.</source>
        <translation>テンソル `%1` の要素が破損しています。</translation>
    </message>
    <message>
        <source>The tensor `%1` contains numeric data, but its element type is %2.</source>
        <translation>テンソル `%1` の内容は数値ですが、要素型は %2 です。</translation>
    </message>
    <message>
        <source>The tensor `%1` stores its elements in a field that is invalid for %2.</source>
        <translation>テンソル `%1` の要素が、%2 用ではないフィールドに格納されています。</translation>
    </message>
    <message>
        <source>The tensor `%1` has %2 bytes of data, but its type and dimensions require %3.</source>
        <translation>テンソル `%1` のデータは %2 バイトですが、型と次元からは %3 バイト必要です。</translation>
    </message>
    <message>
        <source>The tensor `%1` has %2 strings, but its dimensions require %3.</source>
        <translation>テンソル `%1` の文字列は %2 個ですが、次元からは %3 個必要です。</translation>
    </message>
    <message>
        <source>The element count of the tensor `%1` does not match its dimensions.</source>
        <translation>テンソル `%1` の要素数が次元と一致しません。</translation>
    </message>
    <message>
        <source>Max absolute error: %1. Min cosine similarity: %2.</source>
        <translation>最大の差: %1。最小のコサイン類似度: %2。</translation>
    </message>
    <message>
        <source>%1
%2
Elements: %3</source>
        <translation>%1
%2
要素数: %3</translation>
    </message>
    <message>
        <source>Reshape Many Inputs</source>
        <translation>入力の形状を一括変更</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>適用</translation>
    </message>
    <message>
        <source>Inputs named</source>
        <translation>入力名</translation>
    </message>
    <message>
        <source>past*</source>
        <translation>past*</translation>
    </message>
    <message>
        <source>Such as 1,_,128,_ where _ keeps an axis</source>
        <translation>例: 1,_,128,_ (_ は軸を保持)</translation>
    </message>
    <message>
        <source>Matching inputs</source>
        <translation>一致する入力</translation>
    </message>
    <message>
        <source>New shape</source>
        <translation>新しい形状</translation>
    </message>
    <message>
        <source>Type a shape to see its effect.</source>
        <translation>形状を入力すると結果を確認できます。</translation>
    </message>
    <message>
        <source>Prepare %1</source>
        <translation>準備: %1</translation>
    </message>
    <message>
        <source>Error: %1</source>
        <translation>エラー: %1</translation>
    </message>
    <message>
        <source>History</source>
        <translation>履歴</translation>
    </message>
    <message>
        <source>As opened</source>
        <translation>開いた時点</translation>
    </message>
    <message>
        <source>What the step did</source>
        <translation>ステップの内容</translation>
    </message>
    <message>
        <source>The changes made by an edit, and its verification result, are shown here.</source>
        <translation>編集で書き換えた内容と、どこまで実証されたかがここに表示されます。</translation>
    </message>
    <message>
        <source>%1 requires scales, positive `K` and `N`, 2 to 8 `bits`, and a `block_size` that is a power of 2 from 16 on.</source>
        <translation>%1 には、スケール、正の `K` と `N`、2～8 の `bits`、16 以上の 2 の累乗の `block_size` が必要です。</translation>
    </message>
    <message>
        <source>%1 requires `%2` to be %3.</source>
        <translation>%1 では `%2` が %3 である必要があります。</translation>
    </message>
    <message>
        <source>it would require a size that none of its inputs has.</source>
        <translation>どの入力にもないサイズが必要になります。</translation>
    </message>
    <message>
        <source>%1 cannot be updated: %2</source>
        <translation>%1 を更新できません: %2</translation>
    </message>
    <message>
        <source>its attribute `%1` depends on the size, and cannot be symbolic. Use a static size, or an opset in which it is an input.</source>
        <translation>属性 `%1` はサイズに依存しますが、シンボルにはできません。静的なサイズを使うか、これが入力になっている opset を使ってください。</translation>
    </message>
    <message>
        <source>is expanded from %1 to %2</source>
        <translation>%1 から %2 に拡張されます</translation>
    </message>
    <message>
        <source>Its output has a hard-coded shape that matches the original size.</source>
        <translation>出力の形状が固定されており、元のサイズと一致します。</translation>
    </message>
    <message>
        <source>`%1` is a grid of relative coordinates. Its constant channels would keep their values, but may be relative to the size too.</source>
        <translation>`%1` は相対座標のグリッドです。定数のチャンネルは値を維持しますが、それらもサイズに対する相対値かもしれません。</translation>
    </message>
    <message>
        <source>had the shape %1, and is regenerated for %2</source>
        <translation>形状 %1 から %2 用に再生成されます</translation>
    </message>
    <message>
        <source>`%1` has no closed form. If it is a learned table, its leading entries are correct for a smaller size.</source>
        <translation>`%1` は閉じた式で表せません。学習済みテーブルであれば、より小さいサイズでは先頭の要素が正しい値です。</translation>
    </message>
    <message>
        <source>had the shape %1, and is truncated to %2</source>
        <translation>形状 %1 から %2 に切り詰められます</translation>
    </message>
    <message>
        <source>For %1, `%2` %3.</source>
        <translation>%1 の `%2`: %3。</translation>
    </message>
    <message>
        <source>was %1 and is now %2</source>
        <translation>%1 から %2 に変わります</translation>
    </message>
    <message>
        <source>A bound equals the original size of another value.</source>
        <translation>境界が別の値の元のサイズと一致します。</translation>
    </message>
    <message>
        <source>It has equal margins, but may crop a fixed size.</source>
        <translation>両端の余白が等しいですが、固定サイズの切り出しかもしれません。</translation>
    </message>
    <message>
        <source>Its longest part may be the only one that follows the size.</source>
        <translation>サイズに追従するのは最も長い部分だけかもしれません。</translation>
    </message>
    <message>
        <source>An index is the last one at the original size.</source>
        <translation>インデックスが元のサイズでの末尾です。</translation>
    </message>
    <message>
        <source>An index is near the end at the original size.</source>
        <translation>インデックスが元のサイズでの末尾付近です。</translation>
    </message>
    <message>
        <source>An index is in the middle at the original size.</source>
        <translation>インデックスが元のサイズでの中央です。</translation>
    </message>
    <message>
        <source>It selects all entries at the original size.</source>
        <translation>元のサイズではすべての要素を選択します。</translation>
    </message>
    <message>
        <source>Its trip count equals the original length of an axis that it indexes.</source>
        <translation>反復回数が、参照する軸の元の長さと一致します。</translation>
    </message>
    <message>
        <source>Its indices start at the original size of an input.</source>
        <translation>インデックスが入力の元のサイズから始まります。</translation>
    </message>
    <message>
        <source>Its indices reach the end of the original size, but have no closed form.</source>
        <translation>インデックスは元のサイズの末尾に達しますが、閉じた式で表せません。</translation>
    </message>
    <message>
        <source>is shifted by %1</source>
        <translation>%1 だけずらされます</translation>
    </message>
    <message>
        <source>selects from each sample of the batch</source>
        <translation>バッチの各サンプルから選択します</translation>
    </message>
    <message>
        <source>It splits an axis into %1 parts of %2. Either the number of parts follows the size, or it is kept and the parts grow.</source>
        <translation>軸を長さ %2 の %1 個の部分に分割します。部分の数がサイズに追従するか、数を維持して各部分が大きくなるかのどちらかです。</translation>
    </message>
    <message>
        <source>is transposed, to move the batch axis</source>
        <translation>バッチ軸を移動するために転置されます</translation>
    </message>
    <message>
        <source>It scales a sum by a function of the original number of its terms.</source>
        <translation>和を元の項数の関数でスケーリングします。</translation>
    </message>
    <message>
        <source>It scales a position by the original size of its axis.</source>
        <translation>位置をその軸の元のサイズでスケーリングします。</translation>
    </message>
    <message>
        <source>Its constant is a function of the original size of its other operand.</source>
        <translation>定数がもう一方のオペランドの元のサイズの関数です。</translation>
    </message>
    <message>
        <source>Its constant is a function of the original size of an input.</source>
        <translation>定数が入力の元のサイズの関数です。</translation>
    </message>
    <message>
        <source>Its constants are functions of the original sizes.</source>
        <translation>定数が元のサイズの関数です。</translation>
    </message>
    <message>
        <source>It combines a size with a constant that equals an original size.</source>
        <translation>サイズを、元のサイズと等しい定数と組み合わせています。</translation>
    </message>
    <message>
        <source>Its padding completes the last frame at the original size, but may be fixed.</source>
        <translation>パディングは元のサイズで最後のフレームを満たしますが、固定値の可能性もあります。</translation>
    </message>
    <message>
        <source>Its padding equals TensorFlow&apos;s SAME padding at the original size, but may be fixed.</source>
        <translation>パディングは元のサイズで TensorFlow の SAME パディングと一致しますが、固定値かもしれません。</translation>
    </message>
    <message>
        <source>For %1, the SAME padding %2 follows the size.</source>
        <translation>%1 の SAME パディング %2 はサイズに追従します。</translation>
    </message>
    <message>
        <source>It pads the original size to a multiple of %1.</source>
        <translation>元のサイズを %1 の倍数になるようパディングします。</translation>
    </message>
    <message>
        <source>Its window divides the original size evenly, as in adaptive pooling.</source>
        <translation>適応プーリングと同様に、ウィンドウが元のサイズを割り切ります。</translation>
    </message>
    <message>
        <source>For %1, the window was %2 and is now %3.</source>
        <translation>%1 のウィンドウは %2 から %3 に変わります。</translation>
    </message>
    <message>
        <source>For %1, `output_shape` is replaced with the equivalent padding.</source>
        <translation>%1 の `output_shape` を等価なパディングに置き換えます。</translation>
    </message>
    <message>
        <source>Its output size may be fixed, or proportional to its input.</source>
        <translation>出力サイズは固定かもしれず、入力に比例するかもしれません。</translation>
    </message>
    <message>
        <source>%1 has a float weight between a DequantizeLinear and a QuantizeLinear, so ONNX Runtime rounds it to int8 with one scale. Quantize the weight, or put a Sum before the layer to keep it in float.</source>
        <translation>%1 は DequantizeLinear と QuantizeLinear の間で float の重みを持つため、ONNX Runtime が単一のスケールで int8 に丸めます。重みを量子化するか、float のままにするにはレイヤーの前に Sum を置いてください。</translation>
    </message>
    <message>
        <source>%1 has a block size above 256, for which ONNX Runtime can compute wrong values. Quantize with a smaller one.</source>
        <translation>%1 のブロックサイズは 256 を超えており、ONNX Runtime が誤った値を計算することがあります。より小さいサイズで量子化してください。</translation>
    </message>
    <message>
        <source>%1 has a weight that ONNX Runtime dequantizes on every run. Use a block size that is a power of two from 16, and one consumer.</source>
        <translation>%1 の重みは、ONNX Runtime が実行のたびに逆量子化します。ブロックサイズを 16 以上の 2 の累乗にし、使用するノードを 1 つにしてください。</translation>
    </message>
    <message>
        <source>%1 runs in float, because only its weight is quantized. Quantize its input too.</source>
        <translation>%1 は重みだけが量子化されているため、float で実行されます。入力も量子化してください。</translation>
    </message>
    <message>
        <source>%1 runs in float on ONNX Runtime&apos;s CPU provider, which has no integer kernel for it. Keep it in float for that target.</source>
        <translation>%1 は、ONNX Runtime の CPU プロバイダーに整数カーネルがないため float で実行されます。このターゲットでは float のままにしてください。</translation>
    </message>
    <message>
        <source>%1 runs in float on ONNX Runtime&apos;s CPU provider, because a QuantizeLinear is not the only consumer of its output. Add one for that target.</source>
        <translation>%1 は、出力を使うノードが QuantizeLinear だけではないため、ONNX Runtime の CPU プロバイダーでは float で実行されます。このターゲットでは QuantizeLinear を追加してください。</translation>
    </message>
    <message>
        <source>%1 runs in float on ONNX Runtime&apos;s CPU provider, because the range after its Relu does not start at 0. Use uint8 with zero point 0 for that target.</source>
        <translation>%1 は、Relu の後の範囲が 0 から始まらないため、ONNX Runtime の CPU プロバイダーでは float で実行されます。このターゲットではゼロ点 0 の uint8 を使ってください。</translation>
    </message>
    <message>
        <source>%1 may run in float on x86 processors, because its int8 input has several consumers. Use uint8 activations for that target.</source>
        <translation>%1 は、int8 の入力を複数のノードが使うため、x86 プロセッサーでは float で実行されることがあります。このターゲットでは uint8 の活性値を使ってください。</translation>
    </message>
    <message>
        <source>Further such layers: %1.</source>
        <translation>同様のレイヤー: 他に %1 個。</translation>
    </message>
    <message>
        <source>Cannot use a temporary file in `%1`: %2. Free some space there, or set TMPDIR to another directory.</source>
        <translation>`%1` の一時ファイルを使用できません: %2。空き容量を増やすか、TMPDIR に別のディレクトリを設定してください。</translation>
    </message>
    <message>
        <source>  %1 at %2: %3.</source>
        <translation>  %1 (%2): %3。</translation>
    </message>
    <message>
        <source>  %1 at %2 and %3 more: %4.</source>
        <translation>  %1 (%2 ほか %3 個): %4。</translation>
    </message>
    <message>
        <source>Near matches that were not fused: %1</source>
        <translation>パターンに近いが融合しなかった箇所: %1</translation>
    </message>
    <message>
        <source>There is nothing to fuse.</source>
        <translation>融合できるものはありません。</translation>
    </message>
    <message>
        <source>Fused from %1 nodes to %2.</source>
        <translation>融合によりノード数が %1 から %2 になりました。</translation>
    </message>
    <message>
        <source>Opset %1 would allow more: %2.</source>
        <translation>opset %1 ではさらに融合できます: %2。</translation>
    </message>
    <message>
        <source>The accuracy was not measured.</source>
        <translation>精度は測定していません。</translation>
    </message>
    <message>
        <source>Output SQNR: %1. Samples measured: %2.</source>
        <translation>出力の SQNR: %1。測定したサンプル数: %2。</translation>
    </message>
    <message>
        <source>Output SQNR: %1, on random inputs.</source>
        <translation>出力の SQNR: %1 (ランダム入力)。</translation>
    </message>
    <message>
        <source>Latency on this CPU, summed over parts of the model: from %1 to %2.</source>
        <translation>この CPU でのレイテンシ (モデルの各部分の合計): %1 → %2。</translation>
    </message>
    <message>
        <source>Latency on this CPU: from %1 to %2.</source>
        <translation>この CPU でのレイテンシ: %1 → %2。</translation>
    </message>
    <message>
        <source>The quantized model is slower on this CPU. Benchmark it on the target.</source>
        <translation>量子化したモデルは、この CPU では遅くなります。ターゲット上でベンチマークしてください。</translation>
    </message>
    <message>
        <source>Kept in float, because %1: %2.</source>
        <translation>float のまま (%1): %2。</translation>
    </message>
    <message>
        <source>Quantized %1 of %2 layers, with %3% of the MACs.</source>
        <translation>%2 レイヤー中 %1 レイヤー (MAC の %3%) を量子化しました。</translation>
    </message>
    <message>
        <source>File size: from %1 to %2.</source>
        <translation>ファイルサイズ: %1 → %2。</translation>
    </message>
    <message>
        <source>Layers kept in float, because they add the most error per MAC: %1</source>
        <translation>MAC あたりの誤差が大きいため float のままにしたレイヤー: %1</translation>
    </message>
    <message>
        <source>Cannot quantize to `%1`. Choose int8, int8-dynamic or int4.</source>
        <translation>`%1` には量子化できません。int8、int8-dynamic、int4 のいずれかを選んでください。</translation>
    </message>
    <message>
        <source>Cannot quantize for the target `%1`. Choose among these: %2.</source>
        <translation>ターゲット `%1` 向けには量子化できません。次から選んでください: %2。</translation>
    </message>
    <message>
        <source>The target `%1` has no dynamic quantization. Choose int8.</source>
        <translation>ターゲット `%1` には動的量子化がありません。int8 を選んでください。</translation>
    </message>
    <message>
        <source>The block size is %1. Choose 16, 32, 64, 128 or 256.</source>
        <translation>ブロックサイズが %1 です。16、32、64、128、256 のいずれかを選んでください。</translation>
    </message>
    <message>
        <source>The float share is %1. It must be a fraction from 0 to 1.</source>
        <translation>float の割合が %1 です。0 から 1 の値にしてください。</translation>
    </message>
    <message>
        <source>The model is already quantized: it has %1. Start from the float model.</source>
        <translation>モデルは既に量子化されています (%1 があります)。float のモデルから始めてください。</translation>
    </message>
    <message>
        <source>int8 needs samples of the input `%1`, to calibrate its ranges. Provide a directory of typical samples, or choose int8-dynamic or int4, which need none.</source>
        <translation>int8 では、範囲の較正に入力 `%1` のサンプルが必要です。典型的なサンプルのディレクトリを指定するか、サンプル不要の int8-dynamic または int4 を選んでください。</translation>
    </message>
    <message>
        <source>The quantized model does not run. %1</source>
        <translation>量子化したモデルを実行できません。%1</translation>
    </message>
    <message>
        <source>There is no Conv, Gemm or MatMul left to quantize.</source>
        <translation>量子化できる Conv、Gemm、MatMul が残っていません。</translation>
    </message>
    <message>
        <source>`%1` reaches an SQNR of %2 with %3 of %4 layers quantized, and %5 is required. Lower the minimum SQNR, allow a larger float share, or provide typical samples.</source>
        <translation>%4 レイヤー中 %3 レイヤーを量子化すると `%1` の SQNR は %2 ですが、%5 が必要です。最小 SQNR を下げるか、float の割合を増やすか、典型的なサンプルを指定してください。</translation>
    </message>
    <message>
        <source>Cannot start the command `%1`: %2. Give the path of a program; no shell is involved.</source>
        <translation>コマンド `%1` を開始できません: %2。プログラムのパスを指定してください。シェルは使われません。</translation>
    </message>
    <message>
        <source>The command failed on every candidate. If it fails for another reason, require a text in its output.</source>
        <translation>コマンドはすべての候補で失敗しました。別の原因で失敗している場合は、出力に含まれるべきテキストを指定してください。</translation>
    </message>
    <message>
        <source>The command `%1` timed out after %2 s on the whole model. Increase the timeout with --timeout, or in Tools &gt; Runtime.</source>
        <translation>コマンド `%1` はモデル全体に対して %2 秒でタイムアウトしました。--timeout または「ツール &gt; ランタイム」で延長してください。</translation>
    </message>
    <message>
        <source>The command `%1` succeeds on the whole model, so there is nothing to reduce. It must exit with a non-zero code.</source>
        <translation>コマンド `%1` はモデル全体で成功するため、縮小するものがありません。0 以外のコードで終了する必要があります。</translation>
    </message>
    <message>
        <source>The command `%1` fails on the whole model, but the end of its output does not contain `%2`. It printed: %3</source>
        <translation>コマンド `%1` はモデル全体で失敗しますが、出力の末尾に `%2` がありません。出力: %3</translation>
    </message>
    <message>
        <source>The command timed out on some candidates, which count as passing.</source>
        <translation>一部の候補でコマンドがタイムアウトしました。それらは成功として扱います。</translation>
    </message>
    <message>
        <source>ONNX Runtime cannot compute `%1`, so its saved value is random.</source>
        <translation>ONNX Runtime が `%1` を計算できないため、保存した値はランダムです。</translation>
    </message>
    <message>
        <source>The command is missing. Give a program and its arguments, with {} for the model&apos;s path.</source>
        <translation>コマンドがありません。プログラムと引数を指定し、モデルのパスには {} を書いてください。</translation>
    </message>
    <message>
        <source>The command has no argument {}, so it would not read the candidates. Write {} for the model&apos;s path.</source>
        <translation>コマンドに引数 {} がないため、候補が読み込まれません。モデルのパスには {} を書いてください。</translation>
    </message>
    <message>
        <source>The command still fails on `%1`. Nodes: %2. Trials: %3. Its input values are in `%4`.</source>
        <translation>コマンドは `%1` でも失敗します。ノード数: %2。試行回数: %3。入力値は `%4` にあります。</translation>
    </message>
    <message>
        <source>its constants make it differ from `%1` by up to %2</source>
        <translation>定数のため `%1` と最大 %2 異なります</translation>
    </message>
    <message>
        <source>runtimes do not compute `%1` in float64</source>
        <translation>ランタイムは `%1` を float64 で計算しません</translation>
    </message>
    <message>
        <source>its parameters would overflow %1</source>
        <translation>パラメーターが %1 でオーバーフローします</translation>
    </message>
    <message>
        <source>There is no fusion pattern `%1`. Choose among these: %2.</source>
        <translation>融合パターン `%1` はありません。次から選んでください: %2。</translation>
    </message>
    <message>
        <source>the intermediate value `%1` is an output</source>
        <translation>中間値 `%1` が出力です</translation>
    </message>
    <message>
        <source>%1 also consumes the intermediate value `%2`</source>
        <translation>%1 も中間値 `%2` を使用しています</translation>
    </message>
    <message>
        <source>it normalizes other axes than the last ones</source>
        <translation>末尾以外の軸を正規化しています</translation>
    </message>
    <message>
        <source>the size of the normalized axes is not static</source>
        <translation>正規化する軸のサイズが静的ではありません</translation>
    </message>
    <message>
        <source>the operator would compute the variance in float32</source>
        <translation>演算子は分散を float32 で計算します</translation>
    </message>
    <message>
        <source>it does not normalize the last axis</source>
        <translation>最後の軸を正規化していません</translation>
    </message>
    <message>
        <source>its operands do not have the same batch and heads</source>
        <translation>オペランドのバッチとヘッドが一致しません</translation>
    </message>
    <message>
        <source>its operands have different types, or float64</source>
        <translation>オペランドの型が異なるか、float64 です</translation>
    </message>
    <message>
        <source>Attention, from MatMul, Softmax and MatMul</source>
        <translation>Attention (MatMul、Softmax、MatMul から)</translation>
    </message>
    <message>
        <source>Gelu, from its Erf or Tanh form</source>
        <translation>Gelu (Erf 形式または Tanh 形式から)</translation>
    </message>
    <message>
        <source>Gemm, from a MatMul of matrices and Add</source>
        <translation>Gemm (行列の MatMul と Add から)</translation>
    </message>
    <message>
        <source>GroupNormalization, from InstanceNormalization</source>
        <translation>GroupNormalization (InstanceNormalization から)</translation>
    </message>
    <message>
        <source>HardSigmoid, from Add, Clip and Div</source>
        <translation>HardSigmoid (Add、Clip、Div から)</translation>
    </message>
    <message>
        <source>HardSwish, or below opset 14 HardSigmoid and Mul</source>
        <translation>HardSwish (opset 14 未満では HardSigmoid と Mul)</translation>
    </message>
    <message>
        <source>its padding would not receive the constant that is added before it</source>
        <translation>直前で加算される定数がパディングには加わりません</translation>
    </message>
    <message>
        <source>BatchNormalization, Mul and Add into the next layer</source>
        <translation>BatchNormalization、Mul、Add を次のレイヤーへ</translation>
    </message>
    <message>
        <source>LayerNormalization, from a mean and a variance</source>
        <translation>LayerNormalization (平均と分散から)</translation>
    </message>
    <message>
        <source>Mish, from Softplus, Tanh and Mul</source>
        <translation>Mish (Softplus、Tanh、Mul から)</translation>
    </message>
    <message>
        <source>it is in training mode, or its parameters are not finite constants</source>
        <translation>学習モードであるか、パラメーターが有限の定数ではありません</translation>
    </message>
    <message>
        <source>its weight or its bias is not a constant</source>
        <translation>重みまたはバイアスが定数ではありません</translation>
    </message>
    <message>
        <source>BatchNormalization, Mul and Add into the previous layer</source>
        <translation>BatchNormalization、Mul、Add を前のレイヤーへ</translation>
    </message>
    <message>
        <source>it does not pad with zeros</source>
        <translation>ゼロでパディングしていません</translation>
    </message>
    <message>
        <source>its `pads` are computed</source>
        <translation>`pads` が計算される値です</translation>
    </message>
    <message>
        <source>it crops, or pads the batch or the channels</source>
        <translation>切り詰めているか、バッチまたはチャンネルをパディングしています</translation>
    </message>
    <message>
        <source>its `auto_pad` depends on the padded size</source>
        <translation>`auto_pad` がパディング後のサイズに依存します</translation>
    </message>
    <message>
        <source>Pad into the Conv after it</source>
        <translation>Pad を後続の Conv へ</translation>
    </message>
    <message>
        <source>RMSNormalization, from a mean of squares</source>
        <translation>RMSNormalization (二乗平均から)</translation>
    </message>
    <message>
        <source>its tables are not known to have one angle for each pair</source>
        <translation>テーブルがペアごとに 1 つの角度を持つと確認できません</translation>
    </message>
    <message>
        <source>its tables differ between heads</source>
        <translation>テーブルがヘッドごとに異なります</translation>
    </message>
    <message>
        <source>RotaryEmbedding, half-split or interleaved</source>
        <translation>RotaryEmbedding (半分割またはインターリーブ)</translation>
    </message>
    <message>
        <source>Swish, from Sigmoid and Mul</source>
        <translation>Swish (Sigmoid と Mul から)</translation>
    </message>
    <message>
        <source>Transposes that cancel across elementwise nodes</source>
        <translation>要素ごとのノードを挟んで相殺される Transpose</translation>
    </message>
    <message>
        <source>they do not compute in float32</source>
        <translation>float32 で計算していない</translation>
    </message>
    <message>
        <source>only int8 quantizes convolutions</source>
        <translation>畳み込みを量子化するのは int8 のみ</translation>
    </message>
    <message>
        <source>their weight is computed, or a caller can override it</source>
        <translation>重みが計算されるか、呼び出し側が上書きできる</translation>
    </message>
    <message>
        <source>their weight is not a matrix</source>
        <translation>重みが行列ではない</translation>
    </message>
    <message>
        <source>the target has no integer kernel for them</source>
        <translation>ターゲットに整数カーネルがない</translation>
    </message>
    <message>
        <source>they are in a subgraph</source>
        <translation>サブグラフ内にある</translation>
    </message>
    <message>
        <source>their first operand is a constant</source>
        <translation>第 1 オペランドが定数</translation>
    </message>
    <message>
        <source>their bias or their attributes have no integer form</source>
        <translation>バイアスまたは属性に整数形式がない</translation>
    </message>
    <message>
        <source>their values are not finite on the samples</source>
        <translation>サンプル上で値が有限ではない</translation>
    </message>
    <message>
        <source>their output channels have too different ranges for one scale</source>
        <translation>出力チャンネルの範囲が単一のスケールには違いすぎる</translation>
    </message>
    <message>
        <source>their parameters are not finite</source>
        <translation>パラメーターが有限ではない</translation>
    </message>
    <message>
        <source>Raising the opset, simplifying and fusing change the output `%1` (%2). Apply them one at a time to find the cause.</source>
        <translation>opset の引き上げ、簡略化、融合により出力 `%1` が変わります (%2)。1 つずつ適用して原因を調べてください。</translation>
    </message>
    <message>
        <source>The images were passed as values from 0 to 255. If the model expects normalized ones, set the mean and the deviation, and quantize again.</source>
        <translation>画像は 0〜255 の値で渡されました。モデルが正規化された値を想定している場合は、平均と標準偏差を設定して量子化し直してください。</translation>
    </message>
    <message>
        <source>The sample `%1` has NaN or infinity in the input `%2`. Remove or correct it.</source>
        <translation>サンプル `%1` の入力 `%2` に NaN または無限大があります。削除するか修正してください。</translation>
    </message>
    <message>
        <source>Layers can be compared only at a batch size that both models accept. Use the reference model&apos;s sizes.</source>
        <translation>レイヤーは両方のモデルが受け付けるバッチサイズでのみ比較できます。基準モデルのサイズを使ってください。</translation>
    </message>
    <message>
        <source>The local errors could not be measured. %1</source>
        <translation>局所誤差を測定できませんでした。%1</translation>
    </message>
    <message>
        <source>The two models have no floating-point values that match in name or structure, and in shape. Compare a model with an edited copy of it.</source>
        <translation>2 つのモデルには、名前または構造と形状が一致する浮動小数点値がありません。モデルとその編集後のコピーを比較してください。</translation>
    </message>
    <message>
        <source>`%1` is larger than %2. Choose a text file with one label on each line.</source>
        <translation>`%1` は %2 を超えています。1 行に 1 ラベルのテキストファイルを選んでください。</translation>
    </message>
    <message>
        <source>`%1` is not UTF-8 text. Save it in that encoding, with one label on each line.</source>
        <translation>`%1` は UTF-8 のテキストではありません。1 行に 1 ラベルとし、UTF-8 で保存してください。</translation>
    </message>
    <message>
        <source>`%1` has no labels. Write one on each line.</source>
        <translation>`%1` にラベルがありません。1 行に 1 つずつ書いてください。</translation>
    </message>
    <message>
        <source>The model cannot run with %1: %2</source>
        <translation>モデルは %1 では実行できません: %2</translation>
    </message>
    <message>
        <source>Resize `%1` to %2, or pad it to %3.</source>
        <translation>`%1` を %2 にリサイズするか、%3 にパディングしてください。</translation>
    </message>
    <message>
        <source>Provide inputs of other sizes.</source>
        <translation>別のサイズの入力を指定してください。</translation>
    </message>
    <message>
        <source>exact</source>
        <translation>完全一致</translation>
    </message>
    <message>
        <source>Current model</source>
        <translation>現在のモデル</translation>
    </message>
    <message>
        <source>The model has no input with the shape of an image. Open its outputs from the Run panel instead.</source>
        <translation>画像の形状を持つ入力がモデルにありません。実行パネルから出力を開いてください。</translation>
    </message>
    <message>
        <source>Choose a label file to read these classes as text.</source>
        <translation>これらのクラスをテキストとして読むには、ラベルファイルを選んでください。</translation>
    </message>
    <message>
        <source>Boxes above the threshold: %1</source>
        <translation>しきい値を超えるボックス: %1</translation>
    </message>
    <message>
        <source>The outputs do not look like classes, boxes, a mask or text. Open them from the Run panel instead.</source>
        <translation>出力はクラス、ボックス、マスク、テキストのいずれにも見えません。実行パネルから開いてください。</translation>
    </message>
    <message>
        <source>The mask is empty.</source>
        <translation>マスクは空です。</translation>
    </message>
    <message>
        <source>Mask area by class: %1</source>
        <translation>クラスごとのマスク面積: %1</translation>
    </message>
    <message>
        <source>The Run panel&apos;s inputs</source>
        <translation>実行パネルの入力</translation>
    </message>
    <message>
        <source>MACs: %1. Activations: %2.</source>
        <translation>MAC: %1。活性値: %2。</translation>
    </message>
    <message>
        <source>At %1</source>
        <translation>%1 のとき</translation>
    </message>
    <message>
        <source>`%1` is in the coordinates of the raw image.</source>
        <translation>`%1` は元画像の座標系です。</translation>
    </message>
    <message>
        <source>`%1` is %2. Choose an output that has floating-point scores and a known rank.</source>
        <translation>`%1` は %2 です。浮動小数点のスコアを持ち、ランクが既知の出力を選択してください。</translation>
    </message>
    <message>
        <source>The count is %1, and the output has %2 classes. Choose from 1 to that number.</source>
        <translation>個数は %1 ですが、出力のクラス数は %2 です。1 からその数までの値を選択してください。</translation>
    </message>
    <message>
        <source>The output is %1, but a detector&apos;s has a batch, channels and anchors. Choose another output.</source>
        <translation>出力は %1 ですが、検出器の出力にはバッチ、チャネル、アンカーの軸があります。別の出力を選択してください。</translation>
    </message>
    <message>
        <source>The output is %1, which may have its anchors before its channels. Specify the layout: anchors-channels or channels-anchors.</source>
        <translation>出力は %1 で、アンカーがチャネルより前にある可能性があります。レイアウトを指定してください: anchors-channels または channels-anchors。</translation>
    </message>
    <message>
        <source>The output is %1, which does not have 4 box coordinates and the class scores. Check the layout options.</source>
        <translation>出力は %1 で、4 つのボックス座標とクラススコアがありません。レイアウトのオプションを確認してください。</translation>
    </message>
    <message>
        <source>a fraction from 0 to 1</source>
        <translation>0 から 1 の小数</translation>
    </message>
    <message>
        <source>positive</source>
        <translation>正の値</translation>
    </message>
    <message>
        <source>a width and a height</source>
        <translation>幅と高さ</translation>
    </message>
    <message>
        <source>Add non-maximum suppression</source>
        <translation>非最大抑制を追加</translation>
    </message>
    <message>
        <source>Return the best %1 classes</source>
        <translation>上位 %1 クラスを返す</translation>
    </message>
    <message>
        <source>Specify the output to process: %1.</source>
        <translation>処理する出力を指定してください: %1。</translation>
    </message>
    <message>
        <source>The model already has an input or output `%1`. Rename it first.</source>
        <translation>モデルには既に入力または出力 `%1` があります。先に名前を変更してください。</translation>
    </message>
    <message>
        <source>Overridable weights that became constants: %1</source>
        <translation>定数になった上書き可能な重み: %1</translation>
    </message>
    <message>
        <source>Converted %1 values to %2, also among the inputs and outputs.</source>
        <translation>入力と出力も含め、%1 の値を %2 に変換しました。</translation>
    </message>
    <message>
        <source>Replaced the nodes that the target lacks or miscomputes. %1</source>
        <translation>ターゲットにないノードや誤って計算されるノードを置き換えました。%1</translation>
    </message>
    <message>
        <source>replaces it with %1</source>
        <translation>%1 に置き換えます</translation>
    </message>
    <message>
        <source>converts it</source>
        <translation>変換します</translation>
    </message>
    <message>
        <source>eliminates it</source>
        <translation>除去します</translation>
    </message>
    <message>
        <source>`%1` is %2</source>
        <translation>`%1` は %2</translation>
    </message>
    <message>
        <source>%1 needs static shapes, but %2. Specify the sizes, as in --input NAME=1,3,224,224 or --dim N=1.</source>
        <translation>%1 には静的な形状が必要ですが、%2 です。--input NAME=1,3,224,224 や --dim N=1 のようにサイズを指定してください。</translation>
    </message>
    <message>
        <source>No fix for %1 exists for these violations: %2</source>
        <translation>%1 向けに修正できない違反: %2</translation>
    </message>
    <message>
        <source>A split there leaves %1 nodes for the device and %2 for the host. Write each with --part device and --part host, or keep the violations with --part whole.</source>
        <translation>そこで分割すると、デバイスに %1 ノード、ホストに %2 ノードが残ります。--part device と --part host でそれぞれを書き出すか、--part whole で違反を残してください。</translation>
    </message>
    <message>
        <source>To apply the other fixes, use --part whole.</source>
        <translation>他の修正を適用するには --part whole を使用してください。</translation>
    </message>
    <message>
        <source>The whole model fits the target, so it has no host part.</source>
        <translation>モデル全体がターゲットに適合するため、ホスト部分はありません。</translation>
    </message>
    <message>
        <source>The model cannot be split: no node would be left for the device.</source>
        <translation>モデルを分割できません: デバイスにノードが残りません。</translation>
    </message>
    <message>
        <source>This part runs first. It takes %1, and returns %2.</source>
        <translation>この部分は先に実行します。%1 を受け取り、%2 を返します。</translation>
    </message>
    <message>
        <source>This part runs second. It takes %1, and returns %2.</source>
        <translation>この部分は後に実行します。%1 を受け取り、%2 を返します。</translation>
    </message>
    <message>
        <source>Prepare the device part for %1</source>
        <translation>%1 向けにデバイス部分を準備</translation>
    </message>
    <message>
        <source>Prepare the host part for %1</source>
        <translation>%1 向けにホスト部分を準備</translation>
    </message>
    <message>
        <source>Prepare for %1</source>
        <translation>%1 向けに準備</translation>
    </message>
    <message>
        <source>Violations that remain: %1. The first: %2</source>
        <translation>残っている違反: %1。最初の違反: %2</translation>
    </message>
    <message>
        <source>The model fits %1.</source>
        <translation>モデルは %1 に適合しています。</translation>
    </message>
    <message>
        <source>The model fits %1, whose limits are untested.</source>
        <translation>モデルは %1 に適合していますが、その制限は未検証です。</translation>
    </message>
    <message>
        <source>Version: %1.</source>
        <translation>バージョン: %1。</translation>
    </message>
    <message>
        <source>Limits: %1.</source>
        <translation>制限: %1。</translation>
    </message>
    <message>
        <source>Source: %1.</source>
        <translation>出典: %1。</translation>
    </message>
    <message>
        <source>These limits have not been tested against the target itself.</source>
        <translation>これらの制限は、ターゲットそのものでは検証されていません。</translation>
    </message>
    <message>
        <source>The output of %1 is padded with zeros to %2.</source>
        <translation>%1 の出力をゼロで %2 にパディングします。</translation>
    </message>
    <message>
        <source>Its output returns to an earlier length at the original size, but can now be shorter. If the source code pads it with zeros in that case, the export does not show it.</source>
        <translation>元のサイズでは出力が以前の長さに戻りますが、新しいサイズでは短くなることがあります。その場合にソースコードがゼロでパディングするかどうかは、エクスポートからは分かりません。</translation>
    </message>
    <message>
        <source>It may be a position relative to the end of a cache.</source>
        <translation>キャッシュの末尾を基準とする位置の可能性があります。</translation>
    </message>
    <message>
        <source>started at %1, and now starts at %2</source>
        <translation>開始位置が %1 から %2 に変わります</translation>
    </message>
    <message>
        <source>`%1` may encode the position after the original cache, and cannot be computed for another one.</source>
        <translation>`%1` は元のキャッシュの直後の位置を表している可能性があり、別の長さ用には計算できません。</translation>
    </message>
</context>
<context>
    <name>lapidary::ActivityBar</name>
    <message>
        <source>Progress</source>
        <translation>進捗</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
</context>
<context>
    <name>lapidary::AmbiguousConstantsView</name>
    <message>
        <source>Accept All</source>
        <translation>すべて承認</translation>
    </message>
    <message>
        <source>Applies the change with the proposed value of each constant that you have not chosen to keep</source>
        <translation>維持を選んでいない各定数に提案値を使って変更を適用します</translation>
    </message>
    <message>
        <source>May depend on the size: %1</source>
        <translation>サイズに依存する可能性: %1</translation>
    </message>
    <message>
        <source>Follow</source>
        <translation>追従</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>維持</translation>
    </message>
</context>
<context>
    <name>lapidary::AxesSection</name>
    <message>
        <source>Axes</source>
        <translation>軸</translation>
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
        <translation>色</translation>
    </message>
    <message>
        <source>Tiles</source>
        <translation>タイル</translation>
    </message>
    <message>
        <source>Role of axis %1</source>
        <translation>軸 %1 の用途</translation>
    </message>
    <message>
        <source>Index on axis %1</source>
        <translation>軸 %1 上の位置</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
</context>
<context>
    <name>lapidary::BenchmarkPage</name>
    <message>
        <source>Benchmark</source>
        <translation>ベンチマーク</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>モデル</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中央値</translation>
    </message>
    <message>
        <source>95th percentile</source>
        <translation>95 パーセンタイル</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>最大メモリ</translation>
    </message>
    <message>
        <source>File size</source>
        <translation>ファイルサイズ</translation>
    </message>
    <message>
        <source>Executed nodes</source>
        <translation>実行ノード数</translation>
    </message>
    <message>
        <source>Benchmark of %1</source>
        <translation>%1 のベンチマーク</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>スレッド数</translation>
    </message>
    <message>
        <source>All cores</source>
        <translation>全コア</translation>
    </message>
    <message>
        <source>Provider: %1</source>
        <translation>プロバイダー: %1</translation>
    </message>
    <message>
        <source>Run Again</source>
        <translation>再実行</translation>
    </message>
    <message>
        <source>Benchmarking</source>
        <translation>ベンチマーク中</translation>
    </message>
    <message>
        <source>Executed graph: %1</source>
        <translation>実行グラフ: %1</translation>
    </message>
    <message>
        <source>%1 against %2: %3.</source>
        <translation>%1 と %2 の比較: %3。</translation>
    </message>
    <message>
        <source>Nodes of %1 that fall back to the CPU: %2.</source>
        <translation>CPU にフォールバックする %1 のノード: %2。</translation>
    </message>
</context>
<context>
    <name>lapidary::Breadcrumb</name>
    <message>
        <source>Model</source>
        <translation>モデル</translation>
    </message>
    <message>
        <source>Groups around the selection</source>
        <translation>選択項目を含むグループ</translation>
    </message>
</context>
<context>
    <name>lapidary::ChangesPanel</name>
    <message>
        <source>Changes</source>
        <translation>変更点</translation>
    </message>
    <message>
        <source>Next Change</source>
        <translation>次の変更</translation>
    </message>
    <message>
        <source>Previous Change</source>
        <translation>前の変更</translation>
    </message>
    <message>
        <source>Export Changes</source>
        <translation>変更点をエクスポート</translation>
    </message>
    <message>
        <source>All</source>
        <translation>すべて</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>ノード</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>重み</translation>
    </message>
    <message>
        <source>Names</source>
        <translation>名前</translation>
    </message>
    <message>
        <source>As CSV…</source>
        <translation>CSV 形式…</translation>
    </message>
    <message>
        <source>CSV (*.csv)</source>
        <translation>CSV (*.csv)</translation>
    </message>
    <message>
        <source>As JSON…</source>
        <translation>JSON 形式…</translation>
    </message>
    <message>
        <source>JSON (*.json)</source>
        <translation>JSON (*.json)</translation>
    </message>
    <message>
        <source>Comparing… %1%</source>
        <translation>比較中… %1%</translation>
    </message>
    <message>
        <source>Kind of change</source>
        <translation>変更の種類</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>フィルター</translation>
    </message>
    <message>
        <source>Filter changes</source>
        <translation>変更点を絞り込み</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>比較中…</translation>
    </message>
    <message>
        <source>No differences.</source>
        <translation>差分はありません。</translation>
    </message>
    <message>
        <source>No change matches the filter.</source>
        <translation>フィルターに一致する変更はありません。</translation>
    </message>
    <message>
        <source>Changes: %1</source>
        <translation>変更: %1 件</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%2 件中 %1 件</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>変更前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>変更後</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>%1 に書き込みました</translation>
    </message>
</context>
<context>
    <name>lapidary::ColoursSection</name>
    <message>
        <source>Colours</source>
        <translation>色</translation>
    </message>
    <message>
        <source>Map</source>
        <translation>マップ</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>チャンネル</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>範囲</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>ヒートマップ</translation>
    </message>
    <message>
        <source>Grey</source>
        <translation>グレー</translation>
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
        <translation>自動</translation>
    </message>
    <message>
        <source>Minimum to maximum</source>
        <translation>最小～最大</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>カスタム</translation>
    </message>
    <message>
        <source>Lowest value</source>
        <translation>下限値</translation>
    </message>
    <message>
        <source>Highest value</source>
        <translation>上限値</translation>
    </message>
    <message>
        <source>From, to</source>
        <translation>下限、上限</translation>
    </message>
</context>
<context>
    <name>lapidary::CommandPalette</name>
    <message>
        <source>Find a Command</source>
        <translation>コマンドを検索</translation>
    </message>
    <message>
        <source>Type some words of a command</source>
        <translation>コマンド名の一部を入力</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>コマンド</translation>
    </message>
</context>
<context>
    <name>lapidary::ComparePage</name>
    <message>
        <source>&amp;Verify on Random Inputs</source>
        <translation>乱数入力で検証(&amp;V)</translation>
    </message>
    <message>
        <source>Swap Sides</source>
        <translation>左右を入れ替え</translation>
    </message>
    <message>
        <source>Verify</source>
        <translation>検証</translation>
    </message>
    <message>
        <source>Running both models…</source>
        <translation>両方のモデルを実行しています…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>閉じる</translation>
    </message>
</context>
<context>
    <name>lapidary::ConversionQueue</name>
    <message>
        <source>Waiting</source>
        <translation>待機中</translation>
    </message>
    <message>
        <source>Converting… %1%</source>
        <translation>変換中… %1%</translation>
    </message>
    <message>
        <source>Skipped: `%1` exists.</source>
        <translation>スキップ: `%1` はすでに存在します。</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>不明</translation>
    </message>
    <message>
        <source>File</source>
        <translation>ファイル</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Convert to</source>
        <translation>変換先</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>結果</translation>
    </message>
</context>
<context>
    <name>lapidary::ConverterPage</name>
    <message>
        <source>Convert</source>
        <translation>変換</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>削除</translation>
    </message>
    <message>
        <source>&amp;Add Files…</source>
        <translation>ファイルを追加(&amp;A)…</translation>
    </message>
    <message>
        <source>Conver&amp;t</source>
        <translation>変換(&amp;T)</translation>
    </message>
    <message>
        <source>Converted: %1. Not converted: %2.</source>
        <translation>変換済み: %1 件。未変換: %2 件。</translation>
    </message>
    <message>
        <source>Files to convert</source>
        <translation>変換するファイル</translation>
    </message>
    <message>
        <source>Add Files…</source>
        <translation>ファイルを追加…</translation>
    </message>
    <message>
        <source>Save in</source>
        <translation>保存先</translation>
    </message>
    <message>
        <source>Drop files or a directory here.

Tensors convert between .pb, .npy, .csv, .png, raw bytes and text.
An image converts to a model input tensor.
A model converts between binary, text and JSON, or its weights can be exported.</source>
        <translation>ここにファイルかフォルダーをドロップしてください。

テンソルは .pb、.npy、.csv、.png、生バイト列、テキストの間で変換できます。
写真はモデルの入力に変換できます。
モデルはバイナリ、テキスト、JSON の間で変換したり、重みを取り出したりできます。</translation>
    </message>
    <message>
        <source>Converted: %1. Drag a row out to copy its output, or double-click to open it.</source>
        <translation>変換済み: %1 件。行を外へドラッグすると結果を取り出せ、ダブルクリックすると開けます。</translation>
    </message>
    <message>
        <source>Add Directory…</source>
        <translation>フォルダーを追加…</translation>
    </message>
    <message>
        <source>Each file&apos;s own directory</source>
        <translation>元のファイルと同じフォルダー</translation>
    </message>
    <message>
        <source>Another directory…</source>
        <translation>別のフォルダー…</translation>
    </message>
    <message>
        <source>Add Directory</source>
        <translation>フォルダーを追加</translation>
    </message>
    <message>
        <source>There are no models or tensors in `%1`.</source>
        <translation>`%1` にモデルやテンソルはありません。</translation>
    </message>
    <message>
        <source>Add Files</source>
        <translation>ファイルを追加</translation>
    </message>
    <message>
        <source>Save In</source>
        <translation>保存先</translation>
    </message>
    <message>
        <source>`%1` exists already.</source>
        <translation>`%1` はすでに存在します。</translation>
    </message>
    <message>
        <source>`%1` and %2 more exist already.</source>
        <translation>`%1` ほか %2 件はすでに存在します。</translation>
    </message>
    <message>
        <source>Keep Both</source>
        <translation>両方を残す</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>置換</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>スキップ</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>Converting</source>
        <translation>変換中</translation>
    </message>
    <message>
        <source>Files are still being converted. Stop?</source>
        <translation>ファイルを変換中です。中止しますか？</translation>
    </message>
</context>
<context>
    <name>lapidary::CostsPanel</name>
    <message>
        <source>Costs</source>
        <translation>コスト</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>ノード</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>演算子</translation>
    </message>
    <message>
        <source>MACs</source>
        <translation>MAC</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>パラメーター</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>活性値</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>時間</translation>
    </message>
    <message>
        <source>Measure Time</source>
        <translation>時間を測定</translation>
    </message>
</context>
<context>
    <name>lapidary::DeployPage</name>
    <message>
        <source>The target needs static shapes. Enter the sizes:</source>
        <translation>ターゲットには静的な形状が必要です。サイズを入力してください:</translation>
    </message>
    <message>
        <source>&amp;Prepare</source>
        <translation>準備(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Quantize…</source>
        <translation>量子化(&amp;Q)…</translation>
    </message>
    <message>
        <source>Violations</source>
        <translation>違反</translation>
    </message>
    <message>
        <source>Before and after</source>
        <translation>変更前と変更後</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>指標</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>変更前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>変更後</translation>
    </message>
    <message>
        <source>Deploy %1</source>
        <translation>%1 のデプロイ</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>計画</translation>
    </message>
    <message>
        <source>%1:</source>
        <translation>%1:</translation>
    </message>
    <message>
        <source>1. Choose the target</source>
        <translation>1. ターゲットを選択</translation>
    </message>
    <message>
        <source>2. Choose the inputs</source>
        <translation>2. 入力を選択</translation>
    </message>
    <message>
        <source>Each step is verified on the samples, or else on random inputs.</source>
        <translation>各ステップはサンプルで、なければランダム入力で検証されます。</translation>
    </message>
    <message>
        <source>3. Prepare the model</source>
        <translation>3. モデルを準備</translation>
    </message>
    <message>
        <source>4. Quantize it, if you like</source>
        <translation>4. 量子化（任意）</translation>
    </message>
    <message>
        <source>5. Save the result</source>
        <translation>5. 結果を保存</translation>
    </message>
    <message>
        <source>The recipe repeats these steps on the next export.</source>
        <translation>レシピは、次のエクスポートでこれらのステップを繰り返します。</translation>
    </message>
    <message>
        <source>This target has no quantization scheme.</source>
        <translation>このターゲットには量子化スキームがありません。</translation>
    </message>
    <message>
        <source>Planning…</source>
        <translation>計画中…</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>チェック中…</translation>
    </message>
    <message>
        <source>Enter the input sizes to see the plan.</source>
        <translation>計画を表示するには入力サイズを入力してください。</translation>
    </message>
    <message>
        <source>There is nothing to change.</source>
        <translation>変更するものはありません。</translation>
    </message>
    <message>
        <source>The plan, as one step that you can undo:</source>
        <translation>計画（元に戻せる 1 ステップ）:</translation>
    </message>
    <message>
        <source>Violations: %1</source>
        <translation>違反: %1</translation>
    </message>
    <message>
        <source>The model fits %1.</source>
        <translation>モデルは %1 に適合しています。</translation>
    </message>
    <message>
        <source>Violations without a fix: %1. The first: %2</source>
        <translation>修正できない違反: %1。最初の違反: %2</translation>
    </message>
    <message>
        <source>A split there leaves %1 nodes for the device and %2 for the host.</source>
        <translation>そこで分割すると、デバイスに %1 ノード、ホストに %2 ノードが残ります。</translation>
    </message>
    <message>
        <source>Split…</source>
        <translation>分割…</translation>
    </message>
    <message>
        <source>Apply the Other Fixes</source>
        <translation>他の修正を適用</translation>
    </message>
    <message>
        <source>Prepare</source>
        <translation>準備</translation>
    </message>
    <message>
        <source>Save the Host Part</source>
        <translation>ホスト部分を保存</translation>
    </message>
    <message>
        <source>`%1` is the model itself. Choose another name for its host part.</source>
        <translation>`%1` はモデル自体です。ホスト部分には別の名前を選択してください。</translation>
    </message>
    <message>
        <source>Quantize</source>
        <translation>量子化</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>測定中…</translation>
    </message>
    <message>
        <source>The size, accuracy and latency appear after the first step.</source>
        <translation>サイズ、精度、レイテンシは最初のステップの後に表示されます。</translation>
    </message>
    <message>
        <source>File size</source>
        <translation>ファイルサイズ</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>ノード</translation>
    </message>
    <message>
        <source>Lowest output SQNR, on the samples</source>
        <translation>出力の最低 SQNR（サンプル）</translation>
    </message>
    <message>
        <source>Lowest output SQNR, on random inputs</source>
        <translation>出力の最低 SQNR（ランダム入力）</translation>
    </message>
    <message>
        <source>The outputs cannot be compared. %1</source>
        <translation>出力を比較できません。%1</translation>
    </message>
    <message>
        <source>Median latency</source>
        <translation>レイテンシの中央値</translation>
    </message>
    <message>
        <source>On ONNX Runtime&apos;s CPU provider on this machine: %1.</source>
        <translation>このマシンの ONNX Runtime CPU プロバイダーでの結果: %1。</translation>
    </message>
    <message>
        <source>The latency cannot be measured. %1</source>
        <translation>レイテンシを測定できません。%1</translation>
    </message>
    <message>
        <source>Saving the host part</source>
        <translation>ホスト部分を保存中</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>比較中</translation>
    </message>
</context>
<context>
    <name>lapidary::DeployTools</name>
    <message>
        <source>&amp;Simplify…</source>
        <translation>簡略化(&amp;S)…</translation>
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
        <translation>精度を変更(&amp;C)…</translation>
    </message>
    <message>
        <source>Change &amp;Opset…</source>
        <translation>opset を変更(&amp;O)…</translation>
    </message>
    <message>
        <source>Check Against &amp;Target…</source>
        <translation>ターゲット適合チェック(&amp;T)…</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>チェック中…</translation>
    </message>
    <message>
        <source>Simplify</source>
        <translation>簡略化</translation>
    </message>
    <message>
        <source>Change Precision</source>
        <translation>精度を変更</translation>
    </message>
    <message>
        <source>Quantize</source>
        <translation>量子化</translation>
    </message>
    <message>
        <source>Change Opset</source>
        <translation>opset を変更</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>詳細</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>With these dimensions static, the model&apos;s shape computations can be constant-folded.</source>
        <translation>これらのサイズを固定すると、モデル内の形状計算を畳み込んで除去できます。</translation>
    </message>
    <message>
        <source>The model has no violations.</source>
        <translation>モデルは適合しています。</translation>
    </message>
    <message>
        <source>Violations: %1.</source>
        <translation>違反: %1 件。</translation>
    </message>
    <message>
        <source>Not Now</source>
        <translation>今はしない</translation>
    </message>
    <message>
        <source>&amp;Deploy…</source>
        <translation>デプロイ(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Quantize…</source>
        <translation>量子化(&amp;Q)…</translation>
    </message>
    <message>
        <source>The check failed.</source>
        <translation>チェックに失敗しました。</translation>
    </message>
    <message>
        <source>%1 (untested)</source>
        <translation>%1（未検証）</translation>
    </message>
    <message>
        <source>Target: %1. %2</source>
        <translation>ターゲット: %1。%2</translation>
    </message>
</context>
<context>
    <name>lapidary::DiagnosticsPanel</name>
    <message>
        <source>Make the input shapes static</source>
        <translation>入力の形状を固定</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>問題</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>ターゲット</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修正</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>変更…</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>クリア</translation>
    </message>
    <message>
        <source>No problems found.</source>
        <translation>問題は見つかりませんでした。</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>チェック中…</translation>
    </message>
</context>
<context>
    <name>lapidary::Document</name>
    <message>
        <source>Cancelled.</source>
        <translation>キャンセルしました。</translation>
    </message>
    <message>
        <source>Saving %1</source>
        <translation>%1 を保存中</translation>
    </message>
    <message>
        <source>As recovered</source>
        <translation>復元した状態</translation>
    </message>
    <message>
        <source>As opened</source>
        <translation>開いた時点</translation>
    </message>
</context>
<context>
    <name>lapidary::Drawer</name>
    <message>
        <source>Close Panel</source>
        <translation>パネルを閉じる</translation>
    </message>
</context>
<context>
    <name>lapidary::EditActions</name>
    <message>
        <source>Nodes and &amp;Values</source>
        <translation>ノードと値(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Rename…</source>
        <translation>名前を変更(&amp;R)…</translation>
    </message>
    <message>
        <source>Edit &amp;Attributes…</source>
        <translation>属性を編集(&amp;A)…</translation>
    </message>
    <message>
        <source>Re&amp;connect an Input…</source>
        <translation>入力を再接続(&amp;C)…</translation>
    </message>
    <message>
        <source>Edit Doc &amp;String…</source>
        <translation>説明文を編集(&amp;S)…</translation>
    </message>
    <message>
        <source>Add &amp;Node…</source>
        <translation>ノードを追加(&amp;N)…</translation>
    </message>
    <message>
        <source>&amp;Insert Node After…</source>
        <translation>後ろにノードを挿入(&amp;I)…</translation>
    </message>
    <message>
        <source>Re&amp;place with a Node…</source>
        <translation>ノードで置換(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Bypass</source>
        <translation>バイパス(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Delete</source>
        <translation>削除(&amp;D)</translation>
    </message>
    <message>
        <source>Replace &amp;Weight…</source>
        <translation>重みを置換(&amp;W)…</translation>
    </message>
    <message>
        <source>&amp;Turn into an Input…</source>
        <translation>入力に変換(&amp;T)…</translation>
    </message>
    <message>
        <source>Inputs and &amp;Outputs</source>
        <translation>入出力(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Make an Output</source>
        <translation>出力にする(&amp;M)</translation>
    </message>
    <message>
        <source>Remove &amp;Output</source>
        <translation>出力を削除(&amp;O)</translation>
    </message>
    <message>
        <source>Remove Unused &amp;Input</source>
        <translation>未使用の入力を削除(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Reorder…</source>
        <translation>並べ替え(&amp;R)…</translation>
    </message>
    <message>
        <source>Change Element &amp;Type…</source>
        <translation>要素型を変更(&amp;T)…</translation>
    </message>
    <message>
        <source>Switch &amp;NCHW and NHWC…</source>
        <translation>NCHW と NHWC を切り替え(&amp;N)…</translation>
    </message>
    <message>
        <source>Add &amp;Preprocessing…</source>
        <translation>前処理を追加(&amp;P)…</translation>
    </message>
    <message>
        <source>Add Po&amp;stprocessing…</source>
        <translation>後処理を追加(&amp;S)…</translation>
    </message>
    <message>
        <source>Turn into a &amp;Constant…</source>
        <translation>定数に変換(&amp;C)…</translation>
    </message>
    <message>
        <source>Who&amp;le Model</source>
        <translation>モデル全体(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Extract a Part…</source>
        <translation>一部を抽出(&amp;E)…</translation>
    </message>
    <message>
        <source>Extract &amp;from Here…</source>
        <translation>ここから抽出(&amp;F)…</translation>
    </message>
    <message>
        <source>Extract up &amp;to Here…</source>
        <translation>ここまで抽出(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Merge with Another Model…</source>
        <translation>別のモデルとマージ(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Prefix Names…</source>
        <translation>名前に接頭辞を追加(&amp;P)…</translation>
    </message>
    <message>
        <source>Find and &amp;Replace in Names…</source>
        <translation>名前を検索して置換(&amp;R)…</translation>
    </message>
    <message>
        <source>Edit Meta&amp;data…</source>
        <translation>メタデータを編集(&amp;D)…</translation>
    </message>
    <message>
        <source>Remove Dead Nodes and &amp;Unused Weights</source>
        <translation>不要なノードと未使用の重みを削除(&amp;U)</translation>
    </message>
    <message>
        <source>Save &amp;History as Recipe…</source>
        <translation>履歴をレシピとして保存(&amp;H)…</translation>
    </message>
    <message>
        <source>Save Recipe</source>
        <translation>レシピを保存</translation>
    </message>
    <message>
        <source>&amp;Apply Recipe…</source>
        <translation>レシピを適用(&amp;A)…</translation>
    </message>
    <message>
        <source>Apply Recipe</source>
        <translation>レシピを適用</translation>
    </message>
    <message>
        <source>Extract a Part</source>
        <translation>一部を抽出</translation>
    </message>
    <message>
        <source>Saved the recipe %1</source>
        <translation>レシピ %1 を保存しました</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1. %2</translation>
    </message>
    <message>
        <source>The steps of `%1` are applied atomically, as one undo step:</source>
        <translation>`%1` のステップはすべて適用されるか、1 つも適用されないかのどちらかで、元に戻すときも一括です:</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>ステップ</translation>
    </message>
</context>
<context>
    <name>lapidary::EditDialog</name>
    <message>
        <source>Apply</source>
        <translation>適用</translation>
    </message>
    <message>
        <source>%1:</source>
        <translation>%1:</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>参照…</translation>
    </message>
    <message>
        <source>Apply Anyway</source>
        <translation>そのまま適用</translation>
    </message>
</context>
<context>
    <name>lapidary::ElementValueLabel</name>
    <message>
        <source>There is no element `%1` in %2. Enter a zero-based index for each axis, or one flat index.</source>
        <translation>%2 に要素 `%1` はありません。0 から数えた各軸の位置か、フラットなインデックスを 1 つ指定してください。</translation>
    </message>
</context>
<context>
    <name>lapidary::ExtractForm</name>
    <message>
        <source>Nodes</source>
        <translation>ノード</translation>
    </message>
    <message>
        <source>From</source>
        <translation>始点</translation>
    </message>
    <message>
        <source>To</source>
        <translation>終点</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>出力</translation>
    </message>
    <message>
        <source>Trial run at</source>
        <translation>試験実行のサイズ</translation>
    </message>
    <message>
        <source>Find the Types by a Trial &amp;Run</source>
        <translation>試験実行で型を調べる(&amp;R)</translation>
    </message>
    <message>
        <source>Add a &amp;Start</source>
        <translation>始点を追加(&amp;S)</translation>
    </message>
    <message>
        <source>Add an &amp;End</source>
        <translation>終点を追加(&amp;E)</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>始点</translation>
    </message>
    <message>
        <source>End</source>
        <translation>終点</translation>
    </message>
    <message>
        <source>Part of a value&apos;s name</source>
        <translation>値の名前の一部</translation>
    </message>
    <message>
        <source>Type of %1</source>
        <translation>%1 の型</translation>
    </message>
    <message>
        <source>Unknown: enter it, or infer it by a trial run</source>
        <translation>不明: 指定するか試験実行</translation>
    </message>
    <message>
        <source>The subgraph has %1 of %2 nodes. It replaces the model; Save As keeps the original file.</source>
        <translation>この部分は %2 ノード中 %1 ノードです。現在のモデルと置き換わります。「名前を付けて保存」なら元のファイルは残ります。</translation>
    </message>
    <message>
        <source>Select an edge or a node in the graph, and add it as a start or an end.</source>
        <translation>グラフでエッジかノードを選択し、始点または終点として追加してください。</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>実行中…</translation>
    </message>
</context>
<context>
    <name>lapidary::GraphPanel</name>
    <message>
        <source>Nodes traced upstream: %1</source>
        <translation>上流にたどったノード: %1</translation>
    </message>
    <message>
        <source>Nodes traced downstream: %1</source>
        <translation>下流にたどったノード: %1</translation>
    </message>
    <message>
        <source>Export Selection as Image</source>
        <translation>選択範囲を画像としてエクスポート</translation>
    </message>
    <message>
        <source>Export Graph as Image</source>
        <translation>グラフを画像としてエクスポート</translation>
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
        <translation>グラフ</translation>
    </message>
    <message>
        <source>Exported the graph to `%1`.</source>
        <translation>グラフを `%1` にエクスポートしました。</translation>
    </message>
    <message>
        <source>Go to Producer</source>
        <translation>生成元へ移動</translation>
    </message>
    <message>
        <source>Go to Consumer</source>
        <translation>参照ノードへ移動</translation>
    </message>
    <message>
        <source>Select All %1</source>
        <translation>%1 個すべてを選択</translation>
    </message>
    <message>
        <source>Copy Name</source>
        <translation>名前をコピー</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>Ctrl+Shift+E</source>
        <translation>Ctrl+Shift+E</translation>
    </message>
    <message>
        <source>Export &amp;Graph as Image…</source>
        <translation>グラフを画像としてエクスポート(&amp;G)…</translation>
    </message>
    <message>
        <source>Export Selection as Image…</source>
        <translation>選択範囲を画像としてエクスポート…</translation>
    </message>
    <message>
        <source>Expand or Collapse</source>
        <translation>展開/折りたたみ</translation>
    </message>
    <message>
        <source>&amp;Expand All</source>
        <translation>すべて展開(&amp;E)</translation>
    </message>
    <message>
        <source>E</source>
        <translation>E</translation>
    </message>
    <message>
        <source>&amp;Collapse All</source>
        <translation>すべて折りたたむ(&amp;C)</translation>
    </message>
    <message>
        <source>C</source>
        <translation>C</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>縮小(&amp;O)</translation>
    </message>
    <message>
        <source>-</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>拡大(&amp;I)</translation>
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
        <translation>全体を表示(&amp;F)</translation>
    </message>
    <message>
        <source>0</source>
        <translation>0</translation>
    </message>
    <message>
        <source>Fit Selection</source>
        <translation>選択範囲に合わせる</translation>
    </message>
    <message>
        <source>F</source>
        <translation>F</translation>
    </message>
    <message>
        <source>Actual Size</source>
        <translation>等倍</translation>
    </message>
    <message>
        <source>1</source>
        <translation>1</translation>
    </message>
    <message>
        <source>&amp;Names</source>
        <translation>名前(&amp;N)</translation>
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
        <translation>重み(&amp;W)</translation>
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
        <translation>例のサイズで形状を表示(&amp;X)</translation>
    </message>
    <message>
        <source>X</source>
        <translation>X</translation>
    </message>
    <message>
        <source>Shapes are shown for %1.</source>
        <translation>形状は %1 の場合で表示されています。</translation>
    </message>
    <message>
        <source>&amp;Dim Shape Computations</source>
        <translation>形状計算を淡色表示(&amp;D)</translation>
    </message>
    <message>
        <source>D</source>
        <translation>D</translation>
    </message>
    <message>
        <source>Fold &amp;Q/DQ Nodes</source>
        <translation>Q/DQ ノードを折りたたむ(&amp;Q)</translation>
    </message>
    <message>
        <source>Q</source>
        <translation>Q</translation>
    </message>
    <message>
        <source>&amp;Groups</source>
        <translation>グループ(&amp;G)</translation>
    </message>
    <message>
        <source>G</source>
        <translation>G</translation>
    </message>
    <message>
        <source>&amp;Horizontal</source>
        <translation>横向き(&amp;H)</translation>
    </message>
    <message>
        <source>H</source>
        <translation>H</translation>
    </message>
    <message>
        <source>&amp;Minimap</source>
        <translation>ミニマップ(&amp;M)</translation>
    </message>
    <message>
        <source>M</source>
        <translation>M</translation>
    </message>
    <message>
        <source>Mouse Wheel Zooms</source>
        <translation>マウスホイールでズーム</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>戻る(&amp;B)</translation>
    </message>
    <message>
        <source>Alt+Left</source>
        <translation>Alt+Left</translation>
    </message>
    <message>
        <source>&amp;Forward</source>
        <translation>進む(&amp;F)</translation>
    </message>
    <message>
        <source>Alt+Right</source>
        <translation>Alt+Right</translation>
    </message>
    <message>
        <source>Step to &amp;Producer</source>
        <translation>生成元へ進む(&amp;P)</translation>
    </message>
    <message>
        <source>Alt+Up</source>
        <translation>Alt+Up</translation>
    </message>
    <message>
        <source>Graph display options</source>
        <translation>グラフの表示内容</translation>
    </message>
    <message>
        <source>Alt+Down</source>
        <translation>Alt+Down</translation>
    </message>
    <message>
        <source>Step to &amp;Consumer</source>
        <translation>参照ノードへ進む(&amp;R)</translation>
    </message>
    <message>
        <source>Trace &amp;Upstream</source>
        <translation>上流をたどる(&amp;U)</translation>
    </message>
    <message>
        <source>[</source>
        <translation>[</translation>
    </message>
    <message>
        <source>Trace &amp;Downstream</source>
        <translation>下流をたどる(&amp;D)</translation>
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
        <translation>グラフ</translation>
    </message>
    <message>
        <source>This model&apos;s graph is empty.</source>
        <translation>このモデルのグラフは空です。</translation>
    </message>
    <message>
        <source>Double-click to expand</source>
        <translation>ダブルクリックで展開</translation>
    </message>
</context>
<context>
    <name>lapidary::GraphViewStack</name>
    <message>
        <source>Graphs Side by Side</source>
        <translation>グラフを並べて表示</translation>
    </message>
    <message>
        <source>Side by Side</source>
        <translation>並べて表示</translation>
    </message>
</context>
<context>
    <name>lapidary::Histogram</name>
    <message>
        <source>Histogram</source>
        <translation>ヒストグラム</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>%1 to %2: %3</source>
        <translation>%1～%2: %3</translation>
    </message>
</context>
<context>
    <name>lapidary::HistoryComparison</name>
    <message>
        <source>Before</source>
        <translation>変更前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>変更後</translation>
    </message>
    <message>
        <source>Preview, not applied</source>
        <translation>プレビュー (未適用)</translation>
    </message>
    <message>
        <source>Change a shape or a name to see its effect on every value here.</source>
        <translation>形状や名前を変更すると、各値への影響がここに表示されます。</translation>
    </message>
    <message>
        <source>Choose two steps to compare.</source>
        <translation>比較するステップを 2 つ選んでください。</translation>
    </message>
</context>
<context>
    <name>lapidary::ImageSection</name>
    <message>
        <source>Image to tensor</source>
        <translation>画像からテンソルへ</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>幅</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>高さ</translation>
    </message>
    <message>
        <source>Width, height</source>
        <translation>幅、高さ</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>合わせ方</translation>
    </message>
    <message>
        <source>Padding grey level</source>
        <translation>余白のグレー値</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>レイアウト</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>チャンネル</translation>
    </message>
    <message>
        <source>Normalize</source>
        <translation>正規化</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Deviation</source>
        <translation>標準偏差</translation>
    </message>
    <message>
        <source>Stretch</source>
        <translation>引き伸ばし</translation>
    </message>
    <message>
        <source>Centre crop</source>
        <translation>中央切り抜き</translation>
    </message>
    <message>
        <source>Letterbox</source>
        <translation>レターボックス</translation>
    </message>
    <message>
        <source>As stored</source>
        <translation>元のまま</translation>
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
        <translation>グレー</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>カスタム</translation>
    </message>
    <message>
        <source>One number, or one per channel. If none is above 1, pixel values range from 0 to 1; otherwise from 0 to 255.</source>
        <translation>数値を 1 つだけ、またはチャンネルごとに 1 つ指定します。1 を超える値がなければピクセルを 0～1、あれば 0～255 として扱います。</translation>
    </message>
</context>
<context>
    <name>lapidary::ImageView</name>
    <message>
        <source>Image</source>
        <translation>画像</translation>
    </message>
    <message>
        <source>The arrow keys move between values; plus and minus zoom, and 0 shows all.</source>
        <translation>矢印キーで値の間を移動、+ と - でズーム、0 で全体を表示します。</translation>
    </message>
</context>
<context>
    <name>lapidary::InputsTable</name>
    <message>
        <source>Inputs of the run</source>
        <translation>実行時の入力</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>値</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>ランダム</translation>
    </message>
    <message>
        <source>From the inputs</source>
        <translation>入力のとおり</translation>
    </message>
    <message>
        <source>Overrides the shape for this run only; the model is not modified.</source>
        <translation>書き換えはこの実行にだけ適用され、モデルは変更されません。</translation>
    </message>
    <message>
        <source>Its default</source>
        <translation>既定値</translation>
    </message>
    <message>
        <source>%1 (size)</source>
        <translation>%1 (サイズ)</translation>
    </message>
    <message>
        <source>%1 (output)</source>
        <translation>%1 (出力)</translation>
    </message>
    <message>
        <source>Type numbers, or drop a file here.</source>
        <translation>数値を入力するか、ここにファイルをドロップしてください。</translation>
    </message>
</context>
<context>
    <name>lapidary::Inspector</name>
    <message>
        <source>Inspector</source>
        <translation>インスペクター</translation>
    </message>
</context>
<context>
    <name>lapidary::InterfaceModel</name>
    <message>
        <source>Enter an integer to set this dimension everywhere, or a name to rename it.</source>
        <translation>数値を入力するとこのサイズを一括設定し、名前を入力すると名前を変更します。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名前</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>型</translation>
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
        <translation>入力</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>出力</translation>
    </message>
    <message>
        <source>Symbolic dimensions</source>
        <translation>名前付きサイズ</translation>
    </message>
    <message>
        <source>Overridable initializers</source>
        <translation>上書き可能な初期化子</translation>
    </message>
</context>
<context>
    <name>lapidary::InterfacePanel</name>
    <message>
        <source>Inputs and outputs</source>
        <translation>入出力</translation>
    </message>
    <message>
        <source>Hold changes</source>
        <translation>変更を保留</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>適用</translation>
    </message>
    <message>
        <source>Filter by name; * matches anything</source>
        <translation>名前で絞り込み (* は任意の文字列)</translation>
    </message>
    <message>
        <source>Filter inputs and outputs</source>
        <translation>入出力を絞り込み</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>破棄</translation>
    </message>
    <message>
        <source>Collect several changes, and check them together with Apply</source>
        <translation>複数の変更をためておき、「適用」でまとめてチェックします</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>Not applied yet. Choose for each constant above, or accept all.</source>
        <translation>まだ適用されていません。上の各定数について選ぶか、すべて承認してください。</translation>
    </message>
    <message>
        <source>Apply Anyway</source>
        <translation>そのまま適用</translation>
    </message>
    <message>
        <source>Changes not applied yet: %1</source>
        <translation>未適用の変更: %1 件</translation>
    </message>
    <message>
        <source>Double-click a name or a shape to change it. Example shape: 1,3,H,W.</source>
        <translation>名前や形状はダブルクリックで変更できます。形状は 1,3,H,W のように書きます。</translation>
    </message>
</context>
<context>
    <name>lapidary::LayersPanel</name>
    <message>
        <source>Layer errors</source>
        <translation>レイヤーの誤差</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>ノード</translation>
    </message>
    <message>
        <source>Local</source>
        <translation>局所</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>累積</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Keep These in Float</source>
        <translation>これらを float のままにする</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>開く</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>レイヤー</translation>
    </message>
    <message>
        <source>Channel</source>
        <translation>チャンネル</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差分</translation>
    </message>
    <message>
        <source>Measure which layers add error, against an earlier step or another file.</source>
        <translation>以前のステップや別のファイルと比べて、どのレイヤーが誤差を加えるかを測定します。</translation>
    </message>
    <message>
        <source>Local is the signal-to-noise ratio of a node on exact inputs, and Total that of the whole model up to it. Lower is worse. Max is the largest absolute error.</source>
        <translation>「局所」は正確な入力を与えたときのノードの信号対雑音比、「累積」はそこまでのモデル全体の値です。低いほど悪いことを示します。「最大」は最大絶対誤差です。</translation>
    </message>
    <message>
        <source>Repeats the step that lowered the precision, with the selected nodes kept in float32</source>
        <translation>選択したノードを float32 のままにして、精度を下げたステップをやり直します</translation>
    </message>
    <message>
        <source>Opens both values and their difference as tables or images</source>
        <translation>両方の値とその差分を表または画像として開きます</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>基準</translation>
    </message>
    <message>
        <source>Current model</source>
        <translation>現在のモデル</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>深さ</translation>
    </message>
    <message>
        <source>Histograms</source>
        <translation>ヒストグラム</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>チャンネル</translation>
    </message>
    <message>
        <source>Measure…</source>
        <translation>測定…</translation>
    </message>
    <message>
        <source>Values compared with “%1”: %2</source>
        <translation>「%1」と比較した値: %2</translation>
    </message>
    <message>
        <source>Running both models…</source>
        <translation>両方のモデルを実行中…</translation>
    </message>
    <message>
        <source>differs by up to %1</source>
        <translation>差は最大 %1</translation>
    </message>
    <message>
        <source>on %1</source>
        <translation>(%1)</translation>
    </message>
</context>
<context>
    <name>lapidary::Legend</name>
    <message>
        <source>Legend</source>
        <translation>凡例</translation>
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
        <translation>%1～%2</translation>
    </message>
</context>
<context>
    <name>lapidary::MainWindow</name>
    <message>
        <source>Tool Bar</source>
        <translation>ツールバー</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近のファイル(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>開く(&amp;O)…</translation>
    </message>
    <message>
        <source>Con&amp;vert Files…</source>
        <translation>ファイルを変換(&amp;V)…</translation>
    </message>
    <message>
        <source>Open the Sa&amp;mple</source>
        <translation>サンプルを開く(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Close Tab</source>
        <translation>タブを閉じる(&amp;C)</translation>
    </message>
    <message>
        <source>Next Tab</source>
        <translation>次のタブ</translation>
    </message>
    <message>
        <source>Previous Tab</source>
        <translation>前のタブ</translation>
    </message>
    <message>
        <source>Com&amp;pare Two Models…</source>
        <translation>2 つのモデルを比較(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>終了(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>ファイル(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>編集(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>表示(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>移動(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Tools</source>
        <translation>ツール(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>ヘルプ(&amp;H)</translation>
    </message>
    <message>
        <source>Find a &amp;Command…</source>
        <translation>コマンドを検索(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;About Lapidary</source>
        <translation>Lapidary について(&amp;A)</translation>
    </message>
    <message>
        <source>About Lapidary</source>
        <translation>Lapidary について</translation>
    </message>
    <message>
        <source>&lt;h3&gt;Lapidary %1&lt;/h3&gt;An inspector and editor for ONNX models, under the MIT licence.</source>
        <translation>&lt;h3&gt;Lapidary %1&lt;/h3&gt;ONNX モデルのインスペクター兼エディターです。MIT ライセンスで提供されています。</translation>
    </message>
    <message>
        <source>`%1` is a recipe. Open a model, and then drop the recipe on it.</source>
        <translation>`%1` はレシピです。モデルを開いてから、レシピをドロップしてください。</translation>
    </message>
    <message>
        <source>Lapidary exited with unsaved changes to `%1`.</source>
        <translation>`%1` への変更が未保存のまま Lapidary が終了しました。</translation>
    </message>
    <message>
        <source>`%1` has changed since then; the edits would be applied to its current contents.</source>
        <translation>`%1` はその後変更されており、編集は現在の内容に適用されます。</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>復元</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>破棄</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>後で</translation>
    </message>
    <message>
        <source>Clear List</source>
        <translation>一覧をクリア</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>開く</translation>
    </message>
    <message>
        <source>Compare: the Model Before</source>
        <translation>比較: 変更前のモデル</translation>
    </message>
    <message>
        <source>Compare: the Model After</source>
        <translation>比較: 変更後のモデル</translation>
    </message>
</context>
<context>
    <name>lapidary::Minimap</name>
    <message>
        <source>Minimap</source>
        <translation>ミニマップ</translation>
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
        <translation>名前を付けて保存(&amp;A)…</translation>
    </message>
    <message>
        <source>Opening `%1`…</source>
        <translation>`%1` を開いています…</translation>
    </message>
    <message>
        <source>Opening %1</source>
        <translation>%1 を開いています</translation>
    </message>
    <message>
        <source>Opening was cancelled</source>
        <translation>読み込みをキャンセルしました</translation>
    </message>
    <message>
        <source>The model was not reloaded. %1</source>
        <translation>モデルは再読み込みされませんでした。%1</translation>
    </message>
    <message>
        <source>Reload and Discard Edits</source>
        <translation>再読み込みして編集を破棄</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>This file cannot be opened</source>
        <translation>このファイルは開けません</translation>
    </message>
    <message>
        <source>Unsaved changes cannot be recovered after a crash. %1</source>
        <translation>クラッシュすると未保存の作業は失われます。%1</translation>
    </message>
    <message>
        <source>`%1` was deleted or moved. Save the model to keep it.</source>
        <translation>`%1` は削除または移動されました。残すにはモデルを保存してください。</translation>
    </message>
    <message>
        <source>Save As…</source>
        <translation>名前を付けて保存…</translation>
    </message>
    <message>
        <source>`%1` has changed on disk.</source>
        <translation>`%1` がディスク上で変更されました。</translation>
    </message>
    <message>
        <source>Reload and Replay Edits</source>
        <translation>再読み込みして編集を再適用</translation>
    </message>
    <message>
        <source>Replay Only Unsaved Edits</source>
        <translation>未保存の編集のみ再適用</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>再読み込み</translation>
    </message>
    <message>
        <source>Locate the Data File</source>
        <translation>データファイルの場所を指定</translation>
    </message>
    <message>
        <source>Locate the Directory of Data Files</source>
        <translation>データファイルのフォルダーを指定</translation>
    </message>
    <message>
        <source>Cannot read weights from `%1`. You can view the graph, but not run or copy the model.</source>
        <translation>`%1` から重みを読み込めません。グラフは表示できますが、モデルの実行やコピーはできません。</translation>
    </message>
    <message>
        <source>Locate…</source>
        <translation>場所を指定…</translation>
    </message>
    <message>
        <source>Try Again</source>
        <translation>再試行</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
</context>
<context>
    <name>lapidary::OutlineModel</name>
    <message>
        <source>call</source>
        <translation>呼び出し</translation>
    </message>
    <message>
        <source>Function %1</source>
        <translation>関数 %1</translation>
    </message>
</context>
<context>
    <name>lapidary::OutlinePanel</name>
    <message>
        <source>Outline</source>
        <translation>アウトライン</translation>
    </message>
</context>
<context>
    <name>lapidary::PageTabs</name>
    <message>
        <source>Open files</source>
        <translation>開いているファイル</translation>
    </message>
    <message>
        <source>Close Tab</source>
        <translation>タブを閉じる</translation>
    </message>
</context>
<context>
    <name>lapidary::PredictionPage</name>
    <message>
        <source>Sample</source>
        <translation>サンプル</translation>
    </message>
    <message>
        <source>Predictions of %1</source>
        <translation>%1 の予測</translation>
    </message>
    <message>
        <source>Previous Sample</source>
        <translation>前のサンプル</translation>
    </message>
    <message>
        <source>Next Sample</source>
        <translation>次のサンプル</translation>
    </message>
    <message>
        <source>Score threshold</source>
        <translation>スコアのしきい値</translation>
    </message>
    <message>
        <source>Labels…</source>
        <translation>ラベル…</translation>
    </message>
    <message>
        <source>Class Labels</source>
        <translation>クラスラベル</translation>
    </message>
    <message>
        <source>Current model</source>
        <translation>現在のモデル</translation>
    </message>
    <message>
        <source>Prediction</source>
        <translation>予測</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>実行中</translation>
    </message>
</context>
<context>
    <name>lapidary::ReadFields</name>
    <message>
        <source>Automatic</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>Point</source>
        <translation>ピリオド</translation>
    </message>
    <message>
        <source>Comma</source>
        <translation>カンマ</translation>
    </message>
    <message>
        <source>Such as 1, 3, 224, 224. One dimension may be -1, to be inferred; () is a scalar.</source>
        <translation>例: 1, 3, 224, 224。1 つの軸だけは残りを表す -1 にできます。() はスカラーです。</translation>
    </message>
    <message>
        <source>All</source>
        <translation>すべて</translation>
    </message>
    <message>
        <source>Counted from 1: 2 alone, 2-5, or 2- to the end</source>
        <translation>1 から数えます: 2 (単独)、2-5、2- (最後まで)</translation>
    </message>
    <message>
        <source>Element type</source>
        <translation>要素型</translation>
    </message>
    <message>
        <source>Dimensions</source>
        <translation>次元</translation>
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
        <translation>小数点記号</translation>
    </message>
    <message>
        <source>Default (float32)</source>
        <translation>既定 (float32)</translation>
    </message>
    <message>
        <source>Unchanged</source>
        <translation>変更なし</translation>
    </message>
    <message>
        <source>Rows × columns</source>
        <translation>行 × 列</translation>
    </message>
    <message>
        <source>One axis</source>
        <translation>1 軸</translation>
    </message>
</context>
<context>
    <name>lapidary::ReadOptionsBar</name>
    <message>
        <source>How to read the file</source>
        <translation>ファイルの読み込み方法</translation>
    </message>
</context>
<context>
    <name>lapidary::ReadOptionsSection</name>
    <message>
        <source>Tensor</source>
        <translation>テンソル</translation>
    </message>
</context>
<context>
    <name>lapidary::ResultsView</name>
    <message>
        <source>Results of the run</source>
        <translation>実行結果</translation>
    </message>
    <message>
        <source>Run the model to see its outputs, or drop an image on the graph.</source>
        <translation>モデルを実行すると出力が表示されます。グラフに画像をドロップすることもできます。</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>出力</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Absolute</source>
        <translation>絶対</translation>
    </message>
    <message>
        <source>Relative</source>
        <translation>相対</translation>
    </message>
    <message>
        <source>Cosine</source>
        <translation>コサイン</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>The maximum absolute difference</source>
        <translation>最大絶対誤差</translation>
    </message>
    <message>
        <source>The maximum relative difference</source>
        <translation>最大相対誤差</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>時間</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>割合</translation>
    </message>
    <message>
        <source>Time breakdown</source>
        <translation>時間の内訳</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>By group</source>
        <translation>グループ別</translation>
    </message>
    <message>
        <source>By operator</source>
        <translation>演算子別</translation>
    </message>
    <message>
        <source>By node</source>
        <translation>ノード別</translation>
    </message>
</context>
<context>
    <name>lapidary::RowList</name>
    <message>
        <source>Remove this row</source>
        <translation>この行を削除</translation>
    </message>
</context>
<context>
    <name>lapidary::RowOptions</name>
    <message>
        <source>Preview</source>
        <translation>プレビュー</translation>
    </message>
    <message>
        <source>Convert to</source>
        <translation>変換先</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>重み</translation>
    </message>
    <message>
        <source>Tensor layout</source>
        <translation>テンソルのレイアウト</translation>
    </message>
    <message>
        <source>Channel order</source>
        <translation>チャンネル順</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>ビット深度</translation>
    </message>
    <message>
        <source>Black, white</source>
        <translation>黒、白</translation>
    </message>
    <message>
        <source>Unchanged</source>
        <translation>変更なし</translation>
    </message>
    <message>
        <source>One file per tensor</source>
        <translation>個別のファイル</translation>
    </message>
    <message>
        <source>In the model file</source>
        <translation>モデルファイル内</translation>
    </message>
    <message>
        <source>In one data file</source>
        <translation>1 つのデータファイル</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自動</translation>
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
        <translation>8 ビット</translation>
    </message>
    <message>
        <source>16 bits</source>
        <translation>16 ビット</translation>
    </message>
    <message>
        <source>The values of black and white, such as -1, 1</source>
        <translation>黒と白に対応する値 (例: -1, 1)</translation>
    </message>
</context>
<context>
    <name>lapidary::RunPanel</name>
    <message>
        <source>&amp;Run</source>
        <translation>実行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Verify…</source>
        <translation>検証(&amp;V)…</translation>
    </message>
    <message>
        <source>&amp;Profile</source>
        <translation>プロファイル(&amp;P)</translation>
    </message>
    <message>
        <source>Find the First &amp;NaN</source>
        <translation>最初の NaN を検索(&amp;N)</translation>
    </message>
    <message>
        <source>Show Real S&amp;hapes</source>
        <translation>実際の形状を表示(&amp;H)</translation>
    </message>
    <message>
        <source>First NaN</source>
        <translation>最初の NaN</translation>
    </message>
    <message>
        <source>Real Shapes</source>
        <translation>実際の形状</translation>
    </message>
    <message>
        <source>Input from File</source>
        <translation>ファイルから入力</translation>
    </message>
    <message>
        <source>Image Options…</source>
        <translation>画像オプション…</translation>
    </message>
    <message>
        <source>Input from File…</source>
        <translation>ファイルから入力…</translation>
    </message>
    <message>
        <source>Inputs from Directory</source>
        <translation>フォルダーから入力</translation>
    </message>
    <message>
        <source>Verify</source>
        <translation>検証</translation>
    </message>
    <message>
        <source>Runs the current model on the Run panel&apos;s inputs, and compares its outputs.</source>
        <translation>現在のモデルを実行パネルの入力で実行し、出力を比較します。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>実行</translation>
    </message>
    <message>
        <source>Inputs from Directory…</source>
        <translation>フォルダーから入力…</translation>
    </message>
    <message>
        <source>Reset to Random</source>
        <translation>ランダムに戻す</translation>
    </message>
    <message>
        <source>Run &amp;Inputs</source>
        <translation>実行時の入力(&amp;I)</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>Run to the Selected Value</source>
        <translation>選択した値まで実行</translation>
    </message>
    <message>
        <source>Runtime…</source>
        <translation>ランタイム…</translation>
    </message>
    <message>
        <source>Predictions</source>
        <translation>予測</translation>
    </message>
    <message>
        <source>Shows classes, boxes, masks or text over each image of the Run panel&apos;s inputs.</source>
        <translation>実行パネルの入力画像ごとに、クラス、ボックス、マスク、テキストを重ねて表示します。</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>表示</translation>
    </message>
    <message>
        <source>Benchmark</source>
        <translation>ベンチマーク</translation>
    </message>
    <message>
        <source>Measures latency and memory on the first sample of the Run panel&apos;s inputs.</source>
        <translation>実行パネルの入力の最初のサンプルで、レイテンシとメモリを測定します。</translation>
    </message>
    <message>
        <source>&amp;Layer Errors…</source>
        <translation>レイヤーの誤差(&amp;L)…</translation>
    </message>
    <message>
        <source>Pre&amp;dictions…</source>
        <translation>予測(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Benchmark…</source>
        <translation>ベンチマーク(&amp;B)…</translation>
    </message>
    <message>
        <source>R&amp;educe…</source>
        <translation>縮小(&amp;E)…</translation>
    </message>
    <message>
        <source>Analyze</source>
        <translation>分析</translation>
    </message>
    <message>
        <source>Run and Show Its Value</source>
        <translation>実行して値を表示</translation>
    </message>
    <message>
        <source>Run and Show %1</source>
        <translation>実行して %1 を表示</translation>
    </message>
    <message>
        <source>Layer Errors</source>
        <translation>レイヤーの誤差</translation>
    </message>
    <message>
        <source>Runs both models on the Run panel&apos;s inputs, and compares each intermediate value.</source>
        <translation>両方のモデルを実行パネルの入力で実行し、中間値をそれぞれ比較します。</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>測定</translation>
    </message>
    <message>
        <source>Comparing layers</source>
        <translation>レイヤーを比較中</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>実行中</translation>
    </message>
    <message>
        <source>Benchmarking</source>
        <translation>ベンチマーク中</translation>
    </message>
    <message>
        <source>Current model</source>
        <translation>現在のモデル</translation>
    </message>
    <message>
        <source>Reduce</source>
        <translation>縮小</translation>
    </message>
    <message>
        <source>Finds the smallest part of the model on which a command still fails, and saves it with its input values. Write {} for the model&apos;s path, and quote an argument that has spaces. No shell is involved.</source>
        <translation>コマンドがまだ失敗するモデルの最小部分を探し、入力値とともに保存します。モデルのパスには {} を書き、空白を含む引数は引用符で囲んでください。シェルは使われません。</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>コマンド</translation>
    </message>
    <message>
        <source>Its output contains</source>
        <translation>出力に含まれるテキスト</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>省略可</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>保存先</translation>
    </message>
    <message>
        <source>`%1` already exists. Choose another name.</source>
        <translation>`%1` は既に存在します。別の名前を選んでください。</translation>
    </message>
    <message>
        <source>Reducing</source>
        <translation>縮小中</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>開く</translation>
    </message>
    <message>
        <source>It ran in %1.</source>
        <translation>実行時間は %1 でした。</translation>
    </message>
    <message>
        <source>`%1` contains NaN.</source>
        <translation>`%1` に NaN があります。</translation>
    </message>
    <message>
        <source>The input image was not normalized.</source>
        <translation>画像は正規化せずに入力しました。</translation>
    </message>
    <message>
        <source>The input image was normalized.</source>
        <translation>画像は正規化してから入力しました。</translation>
    </message>
    <message>
        <source>Open Outputs</source>
        <translation>出力を開く</translation>
    </message>
    <message>
        <source>Resize</source>
        <translation>リサイズ</translation>
    </message>
    <message>
        <source>Pad</source>
        <translation>パディング</translation>
    </message>
    <message>
        <source>Profiling</source>
        <translation>プロファイル中</translation>
    </message>
    <message>
        <source>It ran in %1, with no nodes fused.</source>
        <translation>実行時間は %1 でした (ノード融合なし)。</translation>
    </message>
    <message>
        <source>Looking for a NaN</source>
        <translation>NaN を検索中</translation>
    </message>
    <message>
        <source>Show Its Value</source>
        <translation>値を表示</translation>
    </message>
    <message>
        <source>Measuring shapes</source>
        <translation>形状を計測中</translation>
    </message>
    <message>
        <source>While this panel is open, the edges show the shapes of the run.</source>
        <translation>このパネルを開いている間、エッジには実行時の形状が表示されます。</translation>
    </message>
    <message>
        <source>Verifying</source>
        <translation>検証中</translation>
    </message>
    <message>
        <source>Show the Node</source>
        <translation>ノードを表示</translation>
    </message>
</context>
<context>
    <name>lapidary::SaveDialog</name>
    <message>
        <source>&amp;Readable: small tensors as numbers, for editing by hand</source>
        <translation>可読形式: 手編集用に小さなテンソルを数値で記述(&amp;R)</translation>
    </message>
    <message>
        <source>Save As</source>
        <translation>名前を付けて保存</translation>
    </message>
    <message>
        <source>Binary (.onnx)</source>
        <translation>バイナリ (.onnx)</translation>
    </message>
    <message>
        <source>Protobuf text (.txtpb)</source>
        <translation>Protobuf テキスト (.txtpb)</translation>
    </message>
    <message>
        <source>JSON (.json)</source>
        <translation>JSON (.json)</translation>
    </message>
    <message>
        <source>Unchanged</source>
        <translation>変更なし</translation>
    </message>
    <message>
        <source>External, in one file per tensor</source>
        <translation>外部 (個別のファイル)</translation>
    </message>
    <message>
        <source>&amp;Format:</source>
        <translation>形式(&amp;F):</translation>
    </message>
    <message>
        <source>One file contains everything, up to protobuf&apos;s limit of 2 GiB.</source>
        <translation>protobuf の上限の 2 GiB まで、すべてを 1 つのファイルに格納します。</translation>
    </message>
    <message>
        <source>Weights are written to %1.data, in the model&apos;s directory. Keep the two files together.</source>
        <translation>重みはモデルと同じ場所の %1.data に保存されます。2 つは一緒に保管してください。</translation>
    </message>
    <message>
        <source>Weights are written to the directory %1.weights, next to the model.</source>
        <translation>重みはモデルと同じ場所のフォルダー %1.weights に保存されます。</translation>
    </message>
    <message>
        <source>In the model file</source>
        <translation>モデルファイル内</translation>
    </message>
    <message>
        <source>External, in one data file</source>
        <translation>外部 (1 つのデータファイル)</translation>
    </message>
    <message>
        <source> bytes</source>
        <translation> バイト</translation>
    </message>
    <message>
        <source>File</source>
        <translation>ファイル</translation>
    </message>
    <message>
        <source>&amp;Browse…</source>
        <translation>参照(&amp;B)…</translation>
    </message>
    <message>
        <source>File:</source>
        <translation>ファイル:</translation>
    </message>
    <message>
        <source>&amp;Weights:</source>
        <translation>重み(&amp;W):</translation>
    </message>
    <message>
        <source>&amp;External from:</source>
        <translation>外部化のしきい値(&amp;E):</translation>
    </message>
    <message>
        <source>`%1` exists. Replace it?</source>
        <translation>`%1` はすでに存在します。置き換えますか？</translation>
    </message>
    <message>
        <source>Embedded weights stay embedded, and external ones external.</source>
        <translation>埋め込みの重みは埋め込みのまま、外部の重みは外部のままになります。</translation>
    </message>
</context>
<context>
    <name>lapidary::SearchPanel</name>
    <message>
        <source>Search nodes, values, weights</source>
        <translation>ノード、値、重みを検索</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>検索</translation>
    </message>
    <message>
        <source>Search results</source>
        <translation>検索結果</translation>
    </message>
    <message>
        <source>No matches.</source>
        <translation>一致する項目はありません。</translation>
    </message>
    <message>
        <source>Matches: %1</source>
        <translation>一致: %1 件</translation>
    </message>
</context>
<context>
    <name>lapidary::SideBySide</name>
    <message>
        <source>Graph after</source>
        <translation>変更後のグラフ</translation>
    </message>
    <message>
        <source>Graph before</source>
        <translation>変更前のグラフ</translation>
    </message>
    <message>
        <source>Both Graphs as an Image…</source>
        <translation>両方のグラフを画像として…</translation>
    </message>
    <message>
        <source>Export Changes</source>
        <translation>変更点をエクスポート</translation>
    </message>
    <message>
        <source>PNG (*.png)</source>
        <translation>PNG (*.png)</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>変更前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>変更後</translation>
    </message>
</context>
<context>
    <name>lapidary::StatisticsSection</name>
    <message>
        <source>Statistics</source>
        <translation>統計</translation>
    </message>
    <message>
        <source>Logarithmic counts</source>
        <translation>度数を対数表示</translation>
    </message>
    <message>
        <source>Find NaN or Infinity</source>
        <translation>NaN/無限大を検索</translation>
    </message>
</context>
<context>
    <name>lapidary::SummaryPanel</name>
    <message>
        <source>Summary</source>
        <translation>概要</translation>
    </message>
    <message>
        <source>Nodes: %1
Parameters: %2 (%3)</source>
        <translation>ノード: %1
パラメーター: %2 (%3)</translation>
    </message>
    <message>
        <source>Types</source>
        <translation>型</translation>
    </message>
    <message>
        <source>Params</source>
        <translation>パラメーター</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>サイズ</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>グループ</translation>
    </message>
    <message>
        <source>One run</source>
        <translation>1 回の実行</translation>
    </message>
    <message>
        <source>MACs</source>
        <translation>MACs</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>値</translation>
    </message>
    <message>
        <source>Multiply-accumulates</source>
        <translation>積和演算数</translation>
    </message>
    <message>
        <source>Total size of all activations in bytes</source>
        <translation>全アクティベーションのバイト数</translation>
    </message>
    <message>
        <source>Whole model</source>
        <translation>モデル全体</translation>
    </message>
    <message>
        <source>At %1</source>
        <translation>%1 の場合</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>演算子</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>ノード</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>割合</translation>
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
        <translation>ターゲット</translation>
    </message>
    <message>
        <source>%1 (untested)</source>
        <translation>%1（未検証）</translation>
    </message>
    <message>
        <source>Target File…</source>
        <translation>ターゲットファイル…</translation>
    </message>
    <message>
        <source>Target File</source>
        <translation>ターゲットファイル</translation>
    </message>
    <message>
        <source>Targets (*.json);;All files (*)</source>
        <translation>ターゲット (*.json);;すべてのファイル (*)</translation>
    </message>
</context>
<context>
    <name>lapidary::TensorPage</name>
    <message>
        <source>Opening…</source>
        <translation>開いています…</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>テンソル</translation>
    </message>
    <message>
        <source>Compare With</source>
        <translation>比較対象</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 と %2</translation>
    </message>
</context>
<context>
    <name>lapidary::TensorPane</name>
    <message>
        <source>This tensor has no elements.</source>
        <translation>このテンソルには要素がありません。</translation>
    </message>
</context>
<context>
    <name>lapidary::TensorTable</name>
    <message>
        <source>Values</source>
        <translation>値</translation>
    </message>
    <message>
        <source>At most %1 cells can be copied to the clipboard. Select fewer, or save the tensor as CSV.</source>
        <translation>クリップボードにコピーできるのは最大 %1 セルです。選択範囲を狭めるか、テンソルを CSV で保存してください。</translation>
    </message>
    <message>
        <source>Copied %1 × %2 cells.</source>
        <translation>%1 × %2 セルをコピーしました。</translation>
    </message>
</context>
<context>
    <name>lapidary::TensorTableModel</name>
    <message>
        <source>Value</source>
        <translation>値</translation>
    </message>
</context>
<context>
    <name>lapidary::TensorToolBar</name>
    <message>
        <source>Tensor tools</source>
        <translation>テンソルツール</translation>
    </message>
    <message>
        <source>&amp;Table</source>
        <translation>表(&amp;T)</translation>
    </message>
    <message>
        <source>Ctrl+1</source>
        <translation>Ctrl+1</translation>
    </message>
    <message>
        <source>Show the values</source>
        <translation>値を表示</translation>
    </message>
    <message>
        <source>&amp;Image</source>
        <translation>画像(&amp;I)</translation>
    </message>
    <message>
        <source>Ctrl+2</source>
        <translation>Ctrl+2</translation>
    </message>
    <message>
        <source>Show the values as an image</source>
        <translation>値を画像として表示</translation>
    </message>
    <message>
        <source>He&amp;x</source>
        <translation>16 進(&amp;X)</translation>
    </message>
    <message>
        <source>Ctrl+H</source>
        <translation>Ctrl+H</translation>
    </message>
    <message>
        <source>Show each element&apos;s bits in hexadecimal</source>
        <translation>各要素のビットを 16 進数で表示</translation>
    </message>
    <message>
        <source>&amp;Shade</source>
        <translation>色分け(&amp;S)</translation>
    </message>
    <message>
        <source>Ctrl+B</source>
        <translation>Ctrl+B</translation>
    </message>
    <message>
        <source>Colour the cells by value</source>
        <translation>値に応じてセルを色分け</translation>
    </message>
    <message>
        <source>De&amp;quantize</source>
        <translation>逆量子化(&amp;Q)</translation>
    </message>
    <message>
        <source>Ctrl+D</source>
        <translation>Ctrl+D</translation>
    </message>
    <message>
        <source>Apply the scale and zero point</source>
        <translation>スケールとゼロ点を適用</translation>
    </message>
    <message>
        <source>Zoom I&amp;n</source>
        <translation>拡大(&amp;N)</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>拡大</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>縮小(&amp;O)</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>縮小</translation>
    </message>
    <message>
        <source>&amp;Fit</source>
        <translation>全体(&amp;F)</translation>
    </message>
    <message>
        <source>Ctrl+0</source>
        <translation>Ctrl+0</translation>
    </message>
    <message>
        <source>Show the entire image</source>
        <translation>画像全体を表示</translation>
    </message>
    <message>
        <source>Save I&amp;mage…</source>
        <translation>画像を保存(&amp;P)…</translation>
    </message>
    <message>
        <source>Save the image, as shown, as PNG</source>
        <translation>表示どおりの画像を PNG で保存</translation>
    </message>
    <message>
        <source>Save the values in any format</source>
        <translation>値を任意の形式で保存</translation>
    </message>
    <message>
        <source>Save Image…</source>
        <translation>画像を保存…</translation>
    </message>
    <message>
        <source>An index for each axis, such as 0, 2, 15, or one flat index</source>
        <translation>各軸の位置 (例: 0, 2, 15)、またはフラットなインデックス 1 つ</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>コピー(&amp;C)</translation>
    </message>
    <message>
        <source>Copy the selected cells</source>
        <translation>選択したセルをコピー</translation>
    </message>
    <message>
        <source>&amp;Go to Index</source>
        <translation>インデックスへ移動(&amp;G)</translation>
    </message>
    <message>
        <source>Ctrl+G</source>
        <translation>Ctrl+G</translation>
    </message>
    <message>
        <source>Go to an element</source>
        <translation>要素へ移動</translation>
    </message>
    <message>
        <source>Compare &amp;With…</source>
        <translation>比較(&amp;W)…</translation>
    </message>
    <message>
        <source>Show it beside a tensor file, with their difference</source>
        <translation>テンソルファイルと並べて差分を表示</translation>
    </message>
    <message>
        <source>Save Tensor &amp;As…</source>
        <translation>テンソルに名前を付けて保存(&amp;A)…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+S</source>
        <translation>Ctrl+Shift+S</translation>
    </message>
    <message>
        <source>Save As…</source>
        <translation>名前を付けて保存…</translation>
    </message>
    <message>
        <source>Compare…</source>
        <translation>比較…</translation>
    </message>
    <message>
        <source>Go to index</source>
        <translation>インデックスへ移動</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
</context>
<context>
    <name>lapidary::TensorView</name>
    <message>
        <source>Of: %1</source>
        <translation>対象: %1</translation>
    </message>
    <message>
        <source>Dequantized with %1</source>
        <translation>%1 で逆量子化</translation>
    </message>
    <message>
        <source>Of the strings&apos; lengths in bytes</source>
        <translation>対象: 文字列のバイト長</translation>
    </message>
    <message>
        <source>Of the magnitudes</source>
        <translation>対象: 絶対値</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>%1 at a time; go to an index for others</source>
        <translation>%1 件ずつ表示 (他はインデックスで移動)</translation>
    </message>
</context>
<context>
    <name>lapidary::WeightsPanel</name>
    <message>
        <source>Weights</source>
        <translation>重み</translation>
    </message>
    <message>
        <source>Tensors: %1</source>
        <translation>テンソル: %1</translation>
    </message>
    <message>
        <source>This model has no weights.</source>
        <translation>このモデルに重みはありません。</translation>
    </message>
</context>
<context>
    <name>lapidary::WelcomePage</name>
    <message>
        <source>Drop a model here</source>
        <translation>ここにモデルをドロップ</translation>
    </message>
    <message>
        <source>An ONNX model opens as a graph; a tensor or an image opens in a table and an image view. Drop two models to compare them.</source>
        <translation>ONNX モデルはグラフとして、テンソルや画像は表と画像として開きます。モデルを 2 つドロップすると比較できます。</translation>
    </message>
    <message>
        <source>Recent files</source>
        <translation>最近のファイル</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>最近のファイル</translation>
    </message>
</context>
<context>
    <name>lapidary::Workspace</name>
    <message>
        <source>In/Out</source>
        <translation>入出力</translation>
    </message>
    <message>
        <source>Inputs and outputs</source>
        <translation>入出力</translation>
    </message>
    <message>
        <source>Outline</source>
        <translation>アウトライン</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>重み</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>概要</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>問題</translation>
    </message>
    <message>
        <source>Before/After</source>
        <translation>変更前/後</translation>
    </message>
    <message>
        <source>History</source>
        <translation>履歴</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>実行</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>レイヤー</translation>
    </message>
    <message>
        <source>Costs</source>
        <translation>コスト</translation>
    </message>
    <message>
        <source>Edit Input &amp;Shape</source>
        <translation>入力の形状を編集(&amp;S)</translation>
    </message>
    <message>
        <source>Edit Shape</source>
        <translation>形状を編集</translation>
    </message>
    <message>
        <source>Reshape &amp;Many Inputs…</source>
        <translation>入力の形状を一括変更(&amp;M)…</translation>
    </message>
    <message>
        <source>Store &amp;Inferred Shapes</source>
        <translation>推論した形状を格納(&amp;I)</translation>
    </message>
    <message>
        <source>Save All &amp;Weights…</source>
        <translation>すべての重みを保存(&amp;W)…</translation>
    </message>
    <message>
        <source>&amp;Find</source>
        <translation>検索(&amp;F)</translation>
    </message>
    <message>
        <source>Sidebar</source>
        <translation>サイドバー</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>インスペクター</translation>
    </message>
    <message>
        <source>Problems (%1)</source>
        <translation>問題 (%1)</translation>
    </message>
</context>
</TS>
