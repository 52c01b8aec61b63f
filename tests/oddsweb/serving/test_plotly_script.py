from oddsweb.serving.plotly_script import trimmed

BUNDLE = (
    b"/* first licence */var Plotly=(()=>{var K=(e,t)=>()=>t||=e({});"
    b"var exported={};add(exported,{size:()=>size});function twice(n){return 2*n}"
    b"var size,t,start=K(()=>{size=twice(1)});"
    b"var main=K(e=>({register(){}}));"
    b'var bar=K(e=>(start(),{exported,moduleType:"trace",name:"bar"}));'
    b"var globe=K(e=>6371);"
    b'var map=K(e=>({radius:globe(),moduleType:"trace",name:"map"}));'
    b'var heat=K(e=>({map:"globe",moduleType:"trace",name:"heatmap"}));'
    b"var all=K((e,t)=>{var c=main();c.register([bar(),map(),heat()]);t.exports=c});"
    b"return all();})();/* last licence */"
)


def test_only_what_our_charts_reach_is_kept():
    assert trimmed(BUNDLE) == (
        b"/* first licence */var Plotly=(()=>{var K=(e,t)=>()=>t||=e({});"
        b"var exported={};add(exported,{size:()=>size});function twice(n){return 2*n}"
        b"var size,t,start=K(()=>{size=twice(1)});"
        b"var main=K(e=>({register(){}}));"
        b'var bar=K(e=>(start(),{exported,moduleType:"trace",name:"bar"}));'
        b'var heat=K(e=>({map:"globe",moduleType:"trace",name:"heatmap"}));'
        b"let core=main();core.register([bar(),heat()]);return core})();/* last licence */"
    )


def test_a_bundle_of_another_layout_stays_whole():
    for other in BUNDLE.replace(b"register([", b"add(["), BUNDLE.replace(b"heatmap", b"heat"):
        assert trimmed(other) == other
