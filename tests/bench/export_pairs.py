"""Exports networks at two input sizes with the same random weights, with both of PyTorch's exporters.

NAME.b.onnx is the reference for reshaping NAME.a.onnx; see reexport.py. Requires torch, torchvision, timm,
transformers, ultralytics and onnxscript.
usage: python export_pairs.py OUTPUT_DIRECTORY [NAME...]
"""

import os
import sys
import warnings
from pathlib import Path

os.environ |= {"YOLO_OFFLINE": "true", "HF_HUB_OFFLINE": "1"}

import timm
import torch
import torchvision
import transformers
import ultralytics
from torch import nn

IMAGE = (1, 3, 128, 128), (1, 3, 192, 256)
LARGE_IMAGE = (1, 3, 192, 256), (1, 3, 320, 224)
POOLED_IMAGE = (1, 3, 192, 192), (1, 3, 384, 192)
WINDOWED_IMAGE = (1, 3, 168, 168), (1, 3, 224, 280)
TEXT = (1, 24), (1, 37)
AUDIO = (1, 1, 8000), (1, 1, 12345)
FEATURES = (1, 50, 16), (1, 83, 16)
CACHE = (1, 2, 21, 12), (1, 2, 34, 12)


class Adapter(nn.Module):
    """Calls `forward` with the network and the inputs, so that only tensors are exported."""

    def __init__(self, network, forward):
        super().__init__()
        self.network, self.call = network, forward

    def forward(self, *inputs):
        return self.call(self.network, *inputs)


def create_ultralytics(name):
    network = ultralytics.YOLO(f"{name}.yaml").model
    network.model[-1].export, network.model[-1].format = True, "onnx"
    return network


def create_transformer(class_name, forward, **options):
    model_class = getattr(transformers, class_name)
    return Adapter(model_class(model_class.config_class(attn_implementation="eager", **options)), forward)


def create_text(class_name, **options):
    sizes = {"vocab_size": 500, "hidden_size": 48, "num_hidden_layers": 2, "num_attention_heads": 4}
    return create_transformer(
        class_name,
        lambda network, ids, mask: network(input_ids=ids, attention_mask=mask)[0],
        **(sizes | {"intermediate_size": 96, "use_cache": False, "pad_token_id": 0} | options),
    )


def create_decoding_step(class_name, token_count, **options):
    """Decodes the next tokens of one layer, whose cached keys are the input."""

    def forward(network, keys):
        cache = transformers.DynamicCache()
        cache.update(keys, keys.flip(3), 0)
        ids = (keys[:, 0, :token_count, 0].abs() * 50).long()
        return network(input_ids=ids, past_key_values=cache, use_cache=True)[0]

    return Adapter(create_text(class_name, num_hidden_layers=1, **options).network, forward)


def create_speech(class_name, **options):
    sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 96}
    return create_transformer(class_name, lambda network, x: network(x[:, 0])[0], conv_dim=[32] * 7, **sizes, **options)


def create_vision(class_name, **options):
    return create_transformer(class_name, lambda network, x: network(x)[0], **options)


def create_detr(class_name, **options):
    backbone = transformers.ResNetConfig(
        embedding_size=16, hidden_sizes=[16, 32, 48, 64], depths=[1] * 4, out_features=options.pop("stages", ["stage4"])
    )
    sizes = {"d_model": 64, "encoder_layers": 1, "decoder_layers": 2, "encoder_ffn_dim": 96, "decoder_ffn_dim": 96}
    return create_transformer(
        class_name, lambda network, x: network(x).pred_boxes, backbone_config=backbone, **sizes, **options
    )


def create_segmentation(name):
    network = getattr(torchvision.models.segmentation, name)(weights_backbone=None)
    return Adapter(network, lambda network, x: network(x)["out"])


def create_anchored_detector(network):
    def forward(network, x):
        features = list(network.backbone(x).values())
        head = network.head(features)
        anchors = network.anchor_generator(
            torchvision.models.detection.image_list.ImageList(x, [x.shape[2:]]), features
        )
        if isinstance(network, torchvision.models.detection.FCOS):
            return network.box_coder.decode(head["bbox_regression"], anchors[0][None]), head["cls_logits"]
        return network.box_coder.decode_single(head["bbox_regression"][0], anchors[0])[None], head["cls_logits"]

    return Adapter(network, forward)


def create_pyramid_detector(class_name):
    backbone = torchvision.models.detection.backbone_utils.resnet_fpn_backbone(backbone_name="resnet18", weights=None)
    return create_anchored_detector(getattr(torchvision.models.detection, class_name)(backbone, 3))


def create_center_points():
    """Decodes the peaks of a heat map to coordinates, as CenterNet does."""

    def forward(network, x):
        maps = network(x).sigmoid()
        _, _, height, width = maps.shape
        scores, indices = (maps * (nn.functional.max_pool2d(maps, 3, 1, 1) == maps)).flatten(1).topk(5)
        cells = indices % (height * width)
        return torch.stack([cells % width * 4, cells // width * 4, indices // (height * width), scores], 2)

    return Adapter(nn.Conv2d(3, 3, 4, 4), forward)


def create_keypoints():
    """Integral pose regression: the expected coordinates under each heat map."""

    def forward(network, x):
        maps = network(x)
        _, count, height, width = maps.shape
        weights = maps.flatten(2).softmax(2).reshape(-1, count, height, width)
        columns = (weights.sum(2) * torch.linspace(-1, 1, width)).sum(2)
        rows = (weights.sum(3) * (torch.arange(height) + 0.5) / height).sum(2)
        return torch.stack([columns, rows], 2)

    layers = [nn.Conv2d(3, 8, 3, 2, 1), nn.ReLU(), nn.Conv2d(8, 8, 3, 2, 1), nn.ConvTranspose2d(8, 5, 4, 2, 1)]
    return Adapter(nn.Sequential(*layers), forward)


def create_lstm():
    def forward(network, x):
        return network[1](network[0](x)[0][:, -1])

    return Adapter(nn.ModuleList([nn.LSTM(16, 20, 2, batch_first=True, bidirectional=True), nn.Linear(40, 5)]), forward)


def create_causal_encoder():
    def forward(network, x):
        length = x.shape[1]
        angles = torch.arange(length)[:, None] * torch.exp(torch.arange(0, 16, 2) * -0.57)
        table = torch.zeros(length, 16)
        table[:, 0::2], table[:, 1::2] = angles.sin(), angles.cos()
        return network(x + table, mask=torch.full((length, length), float("-inf")).triu(1), is_causal=False)

    torch.backends.mha.set_fastpath_enabled(False)
    layer = nn.TransformerEncoderLayer(16, 4, 40, batch_first=True)
    return Adapter(nn.TransformerEncoder(layer, 2, enable_nested_tensor=False), forward)


NETWORKS = {
    "yolov5": (lambda: create_ultralytics("yolov5n"), IMAGE),
    "yolov8_seg": (lambda: create_ultralytics("yolov8n-seg"), IMAGE),
    "yolo11_pose": (lambda: create_ultralytics("yolo11n-pose"), LARGE_IMAGE),
    "yolov10": (lambda: create_ultralytics("yolov10n"), LARGE_IMAGE),
    "detr": (lambda: create_detr("DetrForObjectDetection", num_queries=10), IMAGE),
    "deeplab": (lambda: create_segmentation("deeplabv3_mobilenet_v3_large"), IMAGE),
    "keypoints": (create_keypoints, IMAGE),
    "convnext": (lambda: timm.create_model("convnext_atto"), IMAGE),
    "pvt": (lambda: timm.create_model("pvt_v2_b0"), IMAGE),
    "mobilevit": (lambda: timm.create_model("mobilevit_xxs"), IMAGE),
    "edgenext": (lambda: timm.create_model("edgenext_xx_small"), IMAGE),
    "tf_mobilenet": (lambda: timm.create_model("tf_mobilenetv3_small_075"), ((1, 3, 129, 128), (1, 3, 150, 187))),
    "wav2vec2": (lambda: create_speech("Wav2Vec2Model"), AUDIO),
    "wavlm": (lambda: create_speech("WavLMModel"), AUDIO),
    "conformer": (lambda: create_speech("Wav2Vec2ConformerModel", position_embeddings_type="rotary"), AUDIO),
    "lstm": (create_lstm, FEATURES),
    "causal_encoder": (create_causal_encoder, FEATURES),
    "gpt2": (lambda: create_text("GPT2Model"), TEXT),
    "roberta": (lambda: create_text("RobertaModel"), TEXT),
    "t5": (lambda: create_text("T5EncoderModel", d_kv=12, d_ff=96), TEXT),
    "mistral": (lambda: create_text("MistralModel", num_key_value_heads=2, sliding_window=7), TEXT),
    "bloom": (lambda: create_text("BloomModel"), TEXT),
    "yolo12": (lambda: create_ultralytics("yolo12n"), LARGE_IMAGE),
    "yolo11_obb": (lambda: create_ultralytics("yolo11n-obb"), IMAGE),
    "yolo26": (lambda: create_ultralytics("yolo26n"), LARGE_IMAGE),
    "conditional_detr": (lambda: create_detr("ConditionalDetrForObjectDetection", num_queries=10), LARGE_IMAGE),
    "deformable_detr": (
        lambda: create_detr("DeformableDetrForObjectDetection", stages=["stage2", "stage3", "stage4"], num_queries=10),
        LARGE_IMAGE,
    ),
    "fcos": (lambda: create_pyramid_detector("FCOS"), IMAGE),
    "upernet": (lambda: create_vision("UperNetForSemanticSegmentation", hidden_size=16), POOLED_IMAGE),
    "glpn": (lambda: create_vision("GLPNForDepthEstimation", depths=[1] * 4), IMAGE),
    "hrnet": (lambda: timm.create_model("hrnet_w18_small"), IMAGE),
    "swin": (lambda: create_vision("SwinModel", embed_dim=12, depths=[2, 2], num_heads=[2, 2]), WINDOWED_IMAGE),
    "xcit": (lambda: timm.create_model("xcit_nano_12_p16_224", depth=2), IMAGE),
    "efficientvit": (lambda: timm.create_model("efficientvit_b0"), IMAGE),
    "hubert": (lambda: create_speech("HubertModel"), AUDIO),
    "sew": (lambda: create_speech("SEWModel", conv_stride=[5] + [2] * 6, conv_kernel=[10] + [3] * 6), AUDIO),
    "data2vec_audio": (lambda: create_speech("Data2VecAudioModel"), AUDIO),
    "deberta": (lambda: create_text("DebertaV2Model", relative_attention=True, pos_att_type=["c2p", "p2c"]), TEXT),
    "mpnet": (lambda: create_text("MPNetModel"), TEXT),
    "gemma": (lambda: create_text("Gemma2Model", head_dim=12, num_key_value_heads=2, sliding_window=9), TEXT),
    "gpt_neox": (lambda: create_text("GPTNeoXModel", rotary_pct=0.5), TEXT),
    "mpt": (lambda: create_text("MptModel"), TEXT),
    "opt": (lambda: create_text("OPTModel", ffn_dim=96, word_embed_proj_dim=48), TEXT),
    "roformer": (lambda: create_text("RoFormerModel"), TEXT),
    "yolov9": (lambda: create_ultralytics("yolov9t"), IMAGE),
    "yolov8_p6": (lambda: create_ultralytics("yolov8n-pose-p6"), ((1, 3, 256, 256), (1, 3, 192, 320))),
    "table_transformer": (lambda: create_detr("TableTransformerForObjectDetection", num_queries=10), IMAGE),
    "fcn": (lambda: create_segmentation("fcn_resnet50"), ((1, 3, 96, 96), (1, 3, 101, 130))),
    "mobilenet_deeplab": (lambda: create_vision("MobileNetV2ForSemanticSegmentation"), IMAGE),
    "poolformer": (lambda: timm.create_model("poolformer_s12", layers=(1, 1, 1, 1)), IMAGE),
    "twins": (lambda: timm.create_model("twins_pcpvt_small", depths=[1] * 4), IMAGE),
    "unispeech": (lambda: create_speech("UniSpeechModel"), AUDIO),
    "relative_conformer": (lambda: create_speech("Wav2Vec2ConformerModel"), AUDIO),
    "albert": (lambda: create_text("AlbertModel", embedding_size=24), TEXT),
    "falcon": (lambda: create_text("FalconModel"), TEXT),
    "modernbert": (lambda: create_text("ModernBertModel", local_attention=10), TEXT),
    "phi": (lambda: create_text("PhiModel"), TEXT),
    "llama_step": (lambda: create_decoding_step("LlamaModel", 1, num_key_value_heads=2), CACHE),
    "qwen_chunk": (lambda: create_decoding_step("Qwen2Model", 3, num_key_value_heads=2), CACHE),
    "gpt2_step": (lambda: create_decoding_step("GPT2Model", 1, hidden_size=24, num_attention_heads=2), CACHE),
    "gptj_step": (
        lambda: create_decoding_step("GPTJModel", 1, hidden_size=24, num_attention_heads=2, rotary_dim=8),
        CACHE,
    ),
    "opt_step": (
        lambda: create_decoding_step(
            "OPTModel", 1, hidden_size=24, num_attention_heads=2, ffn_dim=96, word_embed_proj_dim=24
        ),
        CACHE,
    ),
    "bloom_chunk": (lambda: create_decoding_step("BloomModel", 3, hidden_size=24, num_attention_heads=2), CACHE),
    "neox_chunk": (
        lambda: create_decoding_step("GPTNeoXModel", 3, hidden_size=24, num_attention_heads=2, rotary_pct=0.5),
        CACHE,
    ),
    "gptj": (lambda: create_text("GPTJModel", rotary_dim=8), TEXT),
    "gpt_neo": (lambda: create_text("GPTNeoModel", attention_types=[[["global", "local"], 1]], window_size=9), TEXT),
    "xlnet": (lambda: create_text("XLNetModel", d_head=12, d_inner=96, use_mems_eval=False), TEXT),
    "xglm": (lambda: create_text("XGLMModel", ffn_dim=96), TEXT),
    "distilbert": (lambda: create_text("DistilBertModel", hidden_dim=96), TEXT),
    "convbert": (lambda: create_text("ConvBertModel", embedding_size=48), TEXT),
    "mobilebert": (lambda: create_text("MobileBertModel", embedding_size=24, intra_bottleneck_size=24), TEXT),
    "cohere": (lambda: create_text("CohereModel"), TEXT),
    "esm": (lambda: create_text("EsmModel", position_embedding_type="rotary"), TEXT),
    "wav2vec2_bert": (
        lambda: create_transformer(
            "Wav2Vec2BertModel",
            lambda network, x: network(x)[0],
            hidden_size=32,
            num_hidden_layers=1,
            num_attention_heads=2,
            intermediate_size=64,
            feature_projection_input_dim=16,
            left_max_position_embeddings=20,
        ),
        FEATURES,
    ),
    "speech2text": (
        lambda: create_transformer(
            "Speech2TextModel",
            lambda network, x: network.encoder(x)[0],
            d_model=32,
            encoder_layers=1,
            decoder_layers=1,
            conv_channels=32,
            input_feat_per_channel=16,
            encoder_ffn_dim=64,
        ),
        FEATURES,
    ),
    "parakeet": (
        lambda: create_transformer(
            "ParakeetEncoder",
            lambda network, x: network(x)[0],
            hidden_size=32,
            num_hidden_layers=1,
            num_attention_heads=2,
            intermediate_size=64,
            num_mel_bins=16,
            subsampling_conv_channels=8,
        ),
        FEATURES,
    ),
    "moonshine": (
        lambda: create_transformer(
            "MoonshineModel",
            lambda network, x: network.encoder(x[:, 0])[0],
            hidden_size=64,
            encoder_num_hidden_layers=1,
            decoder_num_hidden_layers=1,
            intermediate_size=64,
            vocab_size=50,
        ),
        AUDIO,
    ),
    "encodec": (
        lambda: create_transformer(
            "EncodecModel", lambda network, x: network.encoder(x), num_filters=4, num_lstm_layers=1
        ),
        AUDIO,
    ),
    "focalnet": (lambda: create_vision("FocalNetModel", embed_dim=16, depths=[1] * 4), IMAGE),
    "swinv2": (lambda: create_vision("Swinv2Model", embed_dim=12, depths=[2, 2], num_heads=[2, 2]), WINDOWED_IMAGE),
    "mobilevitv2": (lambda: timm.create_model("mobilevitv2_050"), IMAGE),
    "nfnet": (lambda: timm.create_model("eca_nfnet_l0"), IMAGE),
    "davit": (lambda: timm.create_model("davit_tiny", depths=(1, 1, 1, 1)), LARGE_IMAGE),
    "squeezenet": (torchvision.models.squeezenet1_1, ((1, 3, 128, 128), (1, 3, 150, 187))),
    "retinanet": (lambda: create_pyramid_detector("RetinaNet"), IMAGE),
    "ssdlite": (
        lambda: create_anchored_detector(
            torchvision.models.detection.ssdlite320_mobilenet_v3_large(weights_backbone=None, num_classes=3)
        ),
        ((1, 3, 320, 320), (1, 3, 384, 448)),
    ),
    "center_points": (create_center_points, IMAGE),
    "rt_detr": (
        lambda: create_detr(
            "RTDetrForObjectDetection",
            stages=["stage2", "stage3", "stage4"],
            num_queries=10,
            encoder_in_channels=[32, 48, 64],
            encoder_hidden_dim=64,
            decoder_in_channels=[64] * 3,
        ),
        LARGE_IMAGE,
    ),
    "resampled_vit": (lambda: timm.create_model("vit_tiny_patch16_224", depth=1, dynamic_img_size=True), IMAGE),
    "eva": (lambda: timm.create_model("eva02_tiny_patch14_224", depth=1, dynamic_img_size=True), WINDOWED_IMAGE),
    "fastvit": (lambda: timm.create_model("fastvit_t8", layers=(1, 1, 1, 1)), IMAGE),
    "inception": (lambda: timm.create_model("inception_next_atto", depths=(1, 1, 1, 1)), IMAGE),
    "bart": (
        lambda: create_transformer(
            "BartModel",
            lambda network, ids, mask: network(ids, mask, use_cache=False)[0],
            vocab_size=500,
            d_model=32,
            encoder_layers=1,
            decoder_layers=1,
            encoder_ffn_dim=64,
            decoder_ffn_dim=64,
        ),
        TEXT,
    ),
    "m2m100": (
        lambda: create_transformer(
            "M2M100Model",
            lambda network, ids, mask: network.encoder(ids, mask)[0],
            vocab_size=500,
            d_model=32,
            encoder_layers=1,
            decoder_layers=1,
            encoder_ffn_dim=64,
            decoder_ffn_dim=64,
        ),
        TEXT,
    ),
    "clip_text": (lambda: create_text("CLIPTextModel"), TEXT),
    "squeezebert": (lambda: create_text("SqueezeBertModel", embedding_size=48), TEXT),
    "codegen": (lambda: create_text("CodeGenModel", rotary_dim=8), TEXT),
    "dac": (
        lambda: create_transformer(
            "DacModel", lambda network, x: network.encoder(x), encoder_hidden_size=4, decoder_hidden_size=32
        ),
        AUDIO,
    ),
    "speecht5": (
        lambda: create_transformer(
            "SpeechT5ForSpeechToText",
            lambda network, x: network.speecht5.encoder(x[:, 0])[0],
            hidden_size=48,
            encoder_layers=1,
            decoder_layers=1,
            conv_dim=[32] * 7,
            encoder_ffn_dim=64,
            decoder_ffn_dim=64,
        ),
        AUDIO,
    ),
    "lraspp": (lambda: create_segmentation("lraspp_mobilenet_v3_large"), IMAGE),
}


def create_inputs(shape):
    if len(shape) > 2:
        return {"input": torch.randn(shape)}
    return {"input_ids": torch.randint(1, 499, shape), "attention_mask": torch.ones(shape, dtype=torch.long)}


def create_network(name):
    """Perturbs the weights, and calibrates batch normalization, so that the outputs depend on the inputs."""
    torch.manual_seed(0)
    create, shapes = NETWORKS[name]
    network = create().eval()
    for parameter in network.parameters():
        if parameter.requires_grad:  # a frozen table keeps its formula in training
            parameter += torch.randn_like(parameter) / 50
    for module in network.modules():
        if isinstance(module, nn.modules.batchnorm._BatchNorm):
            module.train().momentum = 1
    network(*create_inputs((4, *shapes[0][1:])).values())
    network.eval()
    return network.fuse(verbose=False) if hasattr(network, "fuse") else network


def export(name, is_dynamo, shape, path):
    network, inputs = create_network(name), create_inputs(shape)
    network(*inputs.values())  # updates cached anchors
    options = {"opset_version": 18 if is_dynamo else 17, "external_data": False, "verbose": False}
    torch.onnx.export(network, tuple(inputs.values()), path, input_names=list(inputs), dynamo=is_dynamo, **options)


def main():
    warnings.simplefilter("ignore")
    torch.set_grad_enabled(False)
    output_directory = Path(sys.argv[1])
    output_directory.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[2:] or NETWORKS:
        for stem, is_dynamo in (name, False), (f"{name}_dynamo", True):
            for suffix, shape in zip("ab", NETWORKS[name][1], strict=True):
                path = output_directory / f"{stem}.{suffix}.onnx"
                try:
                    if not path.exists():
                        export(name, is_dynamo, shape, path)
                except Exception as error:  # an exporter does not support every network
                    print(f"{stem}: not exported: {str(error)[:300]}", flush=True)
                    break


if __name__ == "__main__":
    main()
