//! Uses every part of the Rust kit's support file. .ci/kits compares its replies.

use plumbline_adapter::{get, Adapter, Answer, Bytes, Double, Float, Refusal, Value};

fn negate(args: &Value) -> Answer<(Float, Double)> {
    let (Float(narrow), Double(wide)) = (get(args, "float")?, get(args, "double")?);
    Ok((Float(-narrow), Double(-wide)))
}

fn reverse(args: &Value) -> Answer<Bytes> {
    let Bytes(bytes) = get(args, "bytes")?;
    Ok(Bytes(bytes.into_iter().rev().collect()))
}

fn main() -> std::io::Result<()> {
    Adapter::new("probe")
        .profiles(&["aos"])
        .exact()
        .declare("a", 1)
        .on("negate", negate)
        .on("print", |_| {
            println!("noise");
            Ok(())
        })
        .on::<()>("refuse", |args| Err(get::<&str>(args, "why")?.into()))
        .on("reverse", reverse)
        .on::<()>("skip", |_| Err(Refusal::Skip("cannot say".into())))
        .serve()
}
