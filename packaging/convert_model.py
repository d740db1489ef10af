"""Converts a SmolLM2 model (Llama layers, byte-level BPE) from safetensors to GGUF, without torch."""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import huggingface_hub
import numpy as np
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

Json = dict[str, Any]
Weights = NDArray[np.float32]

FORMATS = {
    "Q8_0": (gguf.GGMLQuantizationType.Q8_0, gguf.LlamaFileType.MOSTLY_Q8_0),
    "F16": (gguf.GGMLQuantizationType.F16, gguf.LlamaFileType.MOSTLY_F16),
}
MODEL_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model*.safetensors"]


class UnsupportedModelError(Exception):
    pass


def read_json(path: Path) -> Json:
    document: Json = json.loads(path.read_bytes())
    return document


def add_architecture(writer: gguf.GGUFWriter, config: Json) -> None:
    if config.get("model_type") != "llama" or config.get("rope_scaling"):
        raise UnsupportedModelError("only the Llama architecture without RoPE scaling is supported")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_vocab_size(config["vocab_size"])


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = read_json(folder / "tokenizer.json")
    # llama.cpp knows pre-tokenizers by name only, and the wrong one would spoil replies without an error.
    steps = (tokenizer["pre_tokenizer"] or {}).get("pretokenizers", [])
    if [step["type"] for step in steps] != ["Digits", "ByteLevel"]:
        raise UnsupportedModelError("only SmolLM's tokenizer is supported")

    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    # The merges, the start and end tokens and the chat template.
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def read_weights(tensor: LocalTensor) -> Weights:
    if tensor.dtype != "BF16":
        raise UnsupportedModelError(f"only BF16 weights are supported, not {tensor.dtype}")
    # numpy has no bfloat16, which is the upper half of a float32.
    widened = tensor.mmap_bytes().view(np.uint16).astype(np.uint32) << 16
    return widened.view(np.float32).reshape(tensor.shape)


def interleave_halves(weights: Weights, heads: int) -> Weights:
    """Transformers rotates the two halves of each head against each other; llama.cpp rotates neighbouring rows."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def named_weights(folder: Path, config: Json) -> Iterator[tuple[str, Weights]]:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    shards = sorted(folder.glob("model*.safetensors"))
    if not shards:
        raise UnsupportedModelError("it has no model.safetensors")
    for shard in shards:
        for source_name, tensor in SafetensorsLocal(shard).tensors.items():
            name = names.get_name(source_name, try_suffixes=[".weight"])
            if name is None:
                raise UnsupportedModelError(f"the tensor {source_name} is unknown")
            weights = read_weights(tensor)
            if name.endswith("attn_q.weight"):
                weights = interleave_halves(weights, config["num_attention_heads"])
            elif name.endswith("attn_k.weight"):
                weights = interleave_halves(weights, config["num_key_value_heads"])
            yield name, weights


def convert(folder: Path, name: str, weight_format: str, output: Path) -> None:
    matrix_type, file_type = FORMATS[weight_format]
    config = read_json(folder / "config.json")
    writer = gguf.GGUFWriter(output, "llama")
    writer.add_name(name)
    writer.add_file_type(file_type)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    add_architecture(writer, config)
    add_tokenizer(writer, folder)
    for tensor_name, weights in named_weights(folder, config):
        # llama.cpp wants the norms' vectors in full precision.
        stored_type = matrix_type if weights.ndim > 1 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(tensor_name, gguf.quantize(weights, stored_type), raw_dtype=stored_type)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="a Hugging Face repository, or a folder with its files")
    parser.add_argument("output", type=Path, help="the GGUF file to write")
    parser.add_argument("--revision", help="the repository's commit (default: the latest)")
    parser.add_argument("--format", choices=FORMATS, default="Q8_0", help="F16 is the better input for llama-quantize")
    arguments = parser.parse_args()

    output: Path = arguments.output
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        folder = Path(arguments.source)
        name = folder.resolve().name
        if not folder.is_dir():
            folder = Path(scratch)
            huggingface_hub.snapshot_download(
                arguments.source, revision=arguments.revision, allow_patterns=MODEL_FILES, local_dir=folder
            )
        unfinished = Path(scratch) / output.name
        try:
            convert(folder, name, arguments.format, unfinished)
        except (UnsupportedModelError, OSError) as error:
            sys.exit(f"Cannot convert {arguments.source}: {error}")
        unfinished.replace(output)


if __name__ == "__main__":
    main()
